import LenientCoding
import Support

/// Where a file's front matter ends and its body begins.
package struct FrontMatterBlock {
    /// Nil when the file has none, and all its text is body.
    package let header: Range<Int>?
    package let body: Range<Int>

    package init(of file: SourceFile) throws(Diagnostic) {
        self = try file.bytes.withUnsafeBufferPointer { text throws(Diagnostic) in try Self.find(in: text, of: file) }
    }

    private init(header: Range<Int>?, body: Range<Int>) {
        self.header = header
        self.body = body
    }

    /// The front matter's keys; an empty node if there is none.
    package func parse(_ file: SourceFile, warnings: inout [Diagnostic]) throws(Diagnostic) -> Node {
        guard let header else { return Node(.empty, at: file.location(at: 0)) }
        let first = file.bytes[header].firstIndex { !$0.isSpace }
        guard let first, file.bytes[first] == "\"", file.bytes[header.upperBound...].starts(with: ";;;".utf8) else {
            return try Node.parse(file, range: header, vocabulary: FrontMatter.vocabulary, warnings: &warnings)
        }
        // Hexo's JSON has no outer braces; adding them within the lines keeps every line's number.
        let braced = SourceFile(
            path: file.path, bytes: file.bytes[..<first] + [0x7B] + file.bytes[first..<header.upperBound] + [0x7D])
        return try Node.parse(braced, range: first..<braced.bytes.count, warnings: &warnings)
    }

    private static func find(in text: ByteSpan, of file: SourceFile) throws(Diagnostic) -> FrontMatterBlock {
        let none = FrontMatterBlock(header: nil, body: 0..<text.count)
        func after(_ line: Range<Int>) -> Int { min(text.count, line.upperBound + 1) }
        var first = 0..<text.endOfLine(from: 0)
        while first.upperBound < text.count, YAMLLine(text.slice(first), vocabulary: FrontMatter.vocabulary).isBlank {
            first = after(first)..<text.endOfLine(from: after(first))
        }
        if text.has("+++\n", at: first.lowerBound), text.find("\n+++", from: first.upperBound) != nil {
            throw .error(
                "apus does not read TOML front matter", at: file.location(first),
                help: "write 'key: value' lines between two --- lines")
        }
        let isOpened = isRule(text.slice(first), mayBeIndented: true)
        let start = isOpened ? after(first) : first.lowerBound
        let isJSON = startsJSON(text, at: start)
        var (index, hasKey, hasKnownKey) = (start, false, false)
        while index < text.count {
            let range = index..<text.endOfLine(from: index)
            let bytes = text.slice(range)
            if isRule(bytes, mayBeIndented: first.count > 3 && text[first.lowerBound].isBlank)
                || isOpened && bytes.elementsEqual("...".utf8)
            {
                let isHeader = hasKnownKey || isOpened && (hasKey || text[start..<index].allSatisfy(\.isSpace))
                return isHeader ? FrontMatterBlock(header: start..<index, body: after(range)..<text.count) : none
            }
            if isJSON {
                hasKey = true
                hasKnownKey =
                    hasKnownKey
                    || bytes.split(separator: 0x22).contains { FrontMatter.vocabulary.knows(String(utf8: $0)) }
                let closesObject =
                    !isOpened && text[start] == "{" && bytes.last == 0x7D && (bytes.count == 1 || index == start)
                if closesObject,
                    !isRule(text.slice(after(range)..<text.endOfLine(from: after(range))), mayBeIndented: false)
                {
                    return hasKnownKey
                        ? FrontMatterBlock(header: start..<range.upperBound, body: after(range)..<text.count) : none
                }
            } else if !(isOpened && hasKnownKey) {
                let line = YAMLLine(bytes, vocabulary: FrontMatter.vocabulary)
                let continues = line.isBlank || hasKey && (line.indent > 0 || line.isListItem || line.isComment)
                // Without an opening line, one line of prose shows that this is no front matter.
                guard isOpened || continues || line.key != nil && !line.isListItem else { return none }
                hasKey = hasKey || line.key.map { $0.isASCII && !$0.utf8.contains(0x20) } ?? false
                hasKnownKey = hasKnownKey || line.key.map(FrontMatter.vocabulary.knows) ?? false
            }
            index = after(range)
        }
        guard isOpened, hasKnownKey else { return none }
        throw .error(
            "the front matter is never closed", at: file.location(first), help: "add a line with --- after the last key"
        )
    }

    private static func startsJSON(_ text: ByteSpan, at start: Int) -> Bool {
        let quote = text.skip(from: text.peek(start) == "{" ? start + 1 : start) { $0.isSpace }
        let close = text.skip(from: quote + 1) { $0.isAlphanumeric || $0 == "_" }
        return text.peek(quote) == "\"" && text.peek(close) == "\""
            && text.peek(text.skip(from: close + 1) { $0.isBlank }) == ":"
    }

    /// Three or more dashes or semicolons, and then only white space.
    private static func isRule(_ line: ByteSpan, mayBeIndented: Bool) -> Bool {
        guard mayBeIndented || line.peek(0) == "-" || line.peek(0) == ";", line.count < 200 else { return false }
        let marks = String(utf8: line).cleanedName.utf8
        return marks.count >= 3 && (marks.allSatisfy { $0 == "-" } || marks.allSatisfy { $0 == ";" })
    }
}
