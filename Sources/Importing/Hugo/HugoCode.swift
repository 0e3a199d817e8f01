import Support

/// Where a Markdown text has code, and what the attributes of its fences become.
struct HugoCode {
    /// The opening lines that must be rewritten, in order.
    private(set) var fenceLines: [(range: Range<Int>, text: String)] = []
    private var isCode: [Bool]

    init(in bytes: Bytes, range: Range<Int>) {
        isCode = Array(repeating: false, count: bytes.count)
        var fence: ArraySlice<UInt8>? = nil
        for line in bytes[range].split(separator: UInt8(ascii: "\n")) {
            let text = line.drop {
                $0.isSpace || $0 == ">" || (fence == nil && ($0.isDigit || "-*.".utf8.contains($0)))
            }
            let run = text.prefix { $0 == text.first && ($0 == "`" || $0 == "~") }
            let info = text.dropFirst(run.count)
            if let open = fence {
                mark(line.indices)
                if run.starts(with: open), info.allSatisfy(\.isSpace) { fence = nil }
            } else if run.count >= 3, !info.contains(UInt8(ascii: "`")) {
                fence = run
                if let new = Self.info(fromHugo: String(decoding: info, as: UTF8.self)) {
                    fenceLines.append((info.indices, new))
                }
            } else {
                markSpans(in: line)
            }
        }
    }

    func contains(_ offset: Int) -> Bool { isCode[offset] }

    /// What follows a fence in apus, for a language and Hugo's options such as `hl_lines=[2,"4-5"],linenostart=10`.
    static func info(language: String, options: String) -> String {
        var words = [language.nonEmpty ?? "text"]
        var first = 1
        var marked: [[Int]] = []
        for match in options.prefix(1000).matches(of: /(\w+)\s*=\s*(\[[^\]]*\]|"[^"]*"|'[^']*'|[^,\s]+(?: \d[\d -]*)?)/)
        {
            let value = String(match.2).trimming { $0 == "\"" || $0 == "'" }
            switch match.1.lowercased() {
            case "hl_lines":
                marked = value.matches(of: /[\d-]+/).map {
                    $0.output.split(separator: "-").compactMap { Int32($0).map(Int.init) }
                }
            case "linenostart": first = Int32(value).map(Int.init) ?? 1
            case "linenos": words.append("line_number:\(value != "false")")
            case "title", "filename", "name": words.append("title=\"\(value.replacing("\"", with: "'"))\"")
            default: break
            }
        }
        if first != 1 { words.append("first_line:\(first)") }
        // Hugo counts marked lines from the top of the block, and apus by the numbers that it shows.
        let marks = marked.map { $0.map { String($0 + first - 1) }.joined(separator: "-") }.joined(separator: ",")
        if !marks.isEmpty { words.append("mark:" + marks) }
        return words.joined(separator: " ")
    }

    private static func info(fromHugo info: String) -> String? {
        guard let brace = info.firstIndex(of: "{"), info.trimmed.hasSuffix("}"), info.contains("=") else { return nil }
        let options = String(info[brace...]).trimmed.dropFirst().dropLast()
        return Self.info(language: String(info[..<brace]).trimmed, options: String(options))
    }

    private mutating func markSpans(in line: ArraySlice<UInt8>) {
        let runs = line.split { $0 != "`" }
        var next: [Int: Int] = [:]
        var closers: [Int?] = Array(repeating: nil, count: runs.count)
        for index in runs.indices.reversed() { closers[index] = next.updateValue(index, forKey: runs[index].count) }
        var index = 0
        while index < runs.count {
            if let closer = closers[index] {
                mark(runs[index].startIndex..<runs[closer].endIndex)
                index = closer
            }
            index += 1
        }
    }

    private mutating func mark(_ range: Range<Int>) { for offset in range { isCode[offset] = true } }
}
