import Support

/// YAML, TOML and INI: keys, each with a value.
extension Scanner {
    mutating func yaml(_ table: Table, from start: Int) {
        var (index, line, indent, flow) = (start, start, 0, 0)
        while index < text.count {
            let (byte, next) = (text[index], text.peek(index + 1))
            let standsAlone = next.isSpace || next == 0
            switch byte {
            case "\n": (index, line, indent) = (index + 1, index + 1, 0)
            case _ where byte.isSpace: index += 1
            case "#": index = mark(.comment, index, text.endOfLine(from: index))
            case "-" where standsAlone: (index, indent) = (index + 1, index - line)
            case ":" where standsAlone || flow > 0, "?" where standsAlone, ",": index += 1
            case "[", "{": (index, flow) = (index + 1, flow + 1)
            case "]", "}": (index, flow) = (index + 1, max(0, flow - 1))
            case "&", "*", "!":
                let end = text.skip(from: index) { !$0.isSpace && $0 != "," && $0 != "]" && $0 != "}" }
                index = mark(byte == "!" ? .type : .variable, index, end)
            case "|" where standsAlone || next == "-" || next == "+" || next.isDigit,
                ">" where standsAlone || next == "-" || next == "+" || next.isDigit:
                index = blockScalar(from: index, deeperThan: indent)
            case "\"", "'":
                if let end = endOfQuotedKey(at: index, before: ":") {
                    (indent, index) = (index - line, mark(.attribute, index, end))
                } else {
                    index = applyRule(table, at: index) ?? index + 1
                }
            case _ where index == line && (text.has("---", at: index) || text.has("...", at: index)):
                index = mark(.directive, index, index + 3)
            default:
                let end = endOfPlainScalar(from: index, inFlow: flow > 0)
                if text.peek(end) == ":" {
                    (indent, index) = (index - line, mark(.attribute, index, end))
                } else {
                    index = bareValue(table, index, end)
                }
            }
        }
    }

    private func endOfPlainScalar(from start: Int, inFlow: Bool) -> Int {
        for index in start + 1..<text.count {
            switch text[index] {
            case "\n",
                "#" where text[index - 1].isBlank:
                return index
            case ":" where index + 1 == text.count || text[index + 1].isSpace: return index
            case "," where inFlow, "]" where inFlow, "}" where inFlow: return index
            default: break
            }
        }
        return text.count
    }

    private mutating func blockScalar(from start: Int, deeperThan indent: Int) -> Int {
        let header = text.endOfLine(from: start)
        if let comment = text.slice(0..<header).find(" #", from: start) { mark(.comment, comment + 1, header) }
        var end = header
        while end < text.count {
            let first = text.skip(from: end + 1) { $0.isBlank }
            guard first - end - 1 > indent || text.peek(first).isSpace else { break }
            end = text.endOfLine(from: first)
        }
        mark(.string, header + 1, end)
        return end
    }

    /// A value without quotes: a constant, a number, a date or else text. It must not start with white space.
    private mutating func bareValue(_ table: Table, _ start: Int, _ end: Int) -> Int {
        let value = text.slice(start..<max(start + 1, back(from: end) { $0.isSpace } + 1))
        let isNumber =
            value.peek(value[0] == "-" || value[0] == "+" ? 1 : 0).isDigit
            && value.allSatisfy { $0.hexValue != nil || "+-.:_xoTZ ".utf8.contains($0) }
        mark(isNumber || table.pointee.word(value) != nil ? .constant : .string, start, start + value.count)
        return end
    }

    mutating func settings(_ table: Table, from start: Int) {
        // Only TOML has lists and tables as values.
        let hasLists = table.pointee.traits.contains(.quotedKeys)
        var (index, open, inValue) = (start, 0, false)
        while index < text.count {
            let byte = text[index]
            if byte.isSpace {
                if byte == "\n", open == 0 { inValue = false }
                index += 1
            } else if byte.isQuote, let end = endOfQuotedKey(at: index, before: "=") {
                index = mark(.attribute, index, end)
            } else if let end = applyRule(table, at: index) {
                index = end
            } else if byte == "[", !inValue {
                let close = text.skip(from: index) { $0 != "]" && $0 != "\n" }
                index = mark(.tag, index, text.skip(from: close) { $0 == "]" })
            } else if byte == "=" || (byte == ":" && !inValue) {
                (index, inValue) = (index + 1, true)
            } else if hasLists, "[]{},".utf8.contains(byte) {
                open = max(0, open + (byte == "[" || byte == "{" ? 1 : byte == "," ? 0 : -1))
                index += 1
            } else if !inValue {
                let end = text.skip(from: index + 1) { $0 != "=" && $0 != ":" && !$0.isSpace }
                index = mark(.attribute, index, end)
            } else if hasLists {
                let end = text.skip(from: index + 1) { !$0.isSpace && !"]},=#".utf8.contains($0) }
                let isKey = text.peek(text.skip(from: end) { $0.isBlank }) == "="
                index = isKey ? mark(.attribute, index, end) : bareValue(table, index, end)
            } else {
                var end = index + 1
                while end < text.count, text[end] != "\n", !text.has(" ;", at: end), !text.has(" #", at: end) {
                    end += 1
                }
                index = bareValue(table, index, end)
            }
        }
    }
}
