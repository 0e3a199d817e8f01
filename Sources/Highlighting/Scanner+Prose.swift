import Support

/// Diffs and Markdown, where the start of a line says what it is.
extension Scanner {
    mutating func diff(from start: Int) {
        var index = start
        while index < text.count {
            let end = text.endOfLine(from: index)
            switch text[index] {
            case "-" where text.has("--- ", at: index) && text.has("+++ ", at: end + 1),
                "+" where text.has("+++ ", at: index), "d" where text.has("diff ", at: index),
                "i" where text.has("index ", at: index):
                mark(.heading, index, end)
            case "+", ">": mark(.inserted, index, end)
            case "-", "<": mark(.deleted, index, end)
            case "@": mark(.directive, index, end)
            case "\\": mark(.comment, index, end)
            default: break
            }
            index = end + 1
        }
    }

    mutating func markdown(from start: Int) {
        var index = start
        if text.has("---\n", at: start), let close = text.find("\n---", from: start + 3) {
            index = close + 4
            embed(Tables.yaml, from: start, to: index)
        }
        while index < text.count {
            var end = text.endOfLine(from: index)
            let first = text.skip(from: index) { $0.isBlank }
            let sign = text.peek(first)
            let run = text.slice(0..<end).skip(from: first) { $0 == sign || (sign.isDigit && $0.isDigit) }
            switch sign {
            case "`" where run - first >= 3, "~" where run - first >= 3: end = fence(first..<run, lineEnd: end)
            case "#" where run == end || text.peek(run).isBlank, "=" where run == end, "-" where run == end:
                mark(.heading, first, end)
            case ">",
                "-" where text.peek(run).isBlank, "*" where text.peek(run).isBlank,
                "+" where text.peek(run).isBlank:
                inlines(from: mark(.keyword, first, run), to: &end)
            case _ where sign.isDigit && text.has(". ", at: run):
                inlines(from: mark(.keyword, first, run + 1), to: &end)
            default: inlines(from: first, to: &end)
            }
            index = end + 1
        }
    }

    private mutating func fence(_ opening: Range<Int>, lineEnd: Int) -> Int {
        mark(.string, opening.lowerBound, lineEnd)
        var close = lineEnd + 1
        while close < text.count {
            let first = text.skip(from: close) { $0.isBlank }
            if text.has(bytes: text.slice(opening), at: first) { break }
            close = text.endOfLine(from: first) + 1
        }
        close = min(close, text.count)
        let name = text.skip(from: opening.upperBound) { $0.isBlank }
        if let language = Language(named: String(utf8: text.slice(name..<text.skip(from: name) { !$0.isSpace }))) {
            embed(language.table, from: lineEnd + 1, to: close)
        }
        return mark(.string, close, text.endOfLine(from: close))
    }

    /// A comment that runs past the line moves `end`.
    private mutating func inlines(from start: Int, to end: inout Int) {
        var index = start
        while index < end {
            let (byte, line) = (text[index], text.slice(0..<end))
            switch byte {
            case "\\": index += 2
            case "<" where text.has("<!--", at: index):
                index = mark(.comment, index, past("-->", from: index + 2))
                if index > end { end = text.endOfLine(from: index) }
            case "`", "*", "~":
                let inside = line.skip(from: index) { $0 == byte }
                if byte == "`" || !line.peek(inside).isSpace, let close = line.find(byte: byte, from: inside) {
                    index = mark(byte == "`" ? .string : .keyword, index, line.skip(from: close) { $0 == byte })
                } else {
                    index = inside
                }
            case "[":
                let close = line.skip(from: index + 1) { $0 != "]" && $0 != "[" }
                if line.has("](", at: close) {
                    mark(.attribute, index + 1, close)
                    index = mark(.string, close + 2, line.skip(from: close) { $0 != ")" })
                } else {
                    index += 1
                }
            default: index += 1
            }
        }
    }
}
