import Support

/// Parts a file into rows of cells, by RFC 4180 and as spreadsheets vary it.
struct CSVRows {
    struct Cell {
        let text: String
        let range: Range<Int>
    }

    private let file: SourceFile
    private let separator: UInt8
    private var rest: ArraySlice<UInt8>

    init(_ file: SourceFile) {
        self.file = file
        rest = file.bytes.drop { $0 == "\n" }
        // Excel's way to name the separator.
        let firstLine = rest.prefix { $0 != "\n" }
        if firstLine.count == 5, firstLine.starts(with: "sep=".utf8), let named = firstLine.last {
            separator = named
            rest = rest.dropFirst(firstLine.count)
        } else {
            separator = Self.separator(ofHeaderIn: rest)
        }
    }

    /// The commonest of comma, semicolon and tab outside quotes, in the first row that is not blank.
    /// A lone title above a table of semicolons would pass for one column, so then the next row decides.
    private static func separator(ofHeaderIn text: ArraySlice<UInt8>) -> UInt8 {
        var counts: [UInt8: Int] = [:]
        var isQuoted = false
        var isFirstRow = true
        for byte in text.drop(while: { $0 == " " || $0 == "\n" }) {
            if byte == "\"" { isQuoted.toggle() }
            if isQuoted { continue }
            if byte == "\n" {
                guard counts.isEmpty, isFirstRow else { break }
                isFirstRow = false
            }
            if ",;\t".utf8.contains(byte) { counts[byte, default: 0] += 1 }
        }
        return ",;\t".utf8.max { counts[$0, default: 0] < counts[$1, default: 0] } ?? UInt8(ascii: ",")
    }

    /// The next row that holds any text, without the empty cells at its end.
    mutating func next() throws(Diagnostic) -> [Cell]? {
        while !rest.isEmpty {
            var row: [Cell] = []
            repeat {
                guard row.count < NodeBuilder.sizeLimit else { throw Self.tooLarge(at: file.location(at: offset)) }
                row.append(try cell())
            } while rest.popFirst() == separator
            while row.last?.text.isEmpty == true { row.removeLast() }
            if !row.isEmpty { return row }
        }
        return nil
    }

    static func tooLarge(at location: SourceLocation) -> Diagnostic {
        .error("there are more than \(NodeBuilder.sizeLimit) cells", at: location, help: "split the file")
    }

    private var offset: Int { file.bytes.count - rest.count }

    private func endsCell(_ byte: UInt8) -> Bool { byte == separator || byte == "\n" }

    private mutating func cell() throws(Diagnostic) -> Cell {
        rest = rest.drop { $0 == " " }
        let start = offset
        guard rest.first == UInt8(ascii: "\"") else {
            let text = rest.prefix { !endsCell($0) }
            rest = rest.dropFirst(text.count)
            return Cell(text: String(utf8: text).trimmed, range: start..<offset)
        }
        let text = try quotedText()
        rest = rest.drop { $0 == " " }
        guard rest.first.map(endsCell) ?? true else {
            throw .error(
                "this cell goes on after its closing quote", at: file.location(start..<offset),
                help: "write a quote inside a cell as two quotes")
        }
        return Cell(text: text, range: start..<offset)
    }

    private mutating func quotedText() throws(Diagnostic) -> String {
        let opening = file.location(at: offset)
        var text = Bytes()
        rest = rest.dropFirst()
        while let byte = rest.popFirst() {
            if byte == "\"" {
                guard rest.first == byte else { return String(utf8: text) }
                rest = rest.dropFirst()
            }
            text.append(byte)
        }
        throw .error("this quote is never closed", at: opening, help: "end the cell with a quote")
    }
}
