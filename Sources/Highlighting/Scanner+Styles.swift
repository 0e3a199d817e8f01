import Support

/// CSS and the languages that extend it.
extension Scanner {
    mutating func styles(_ table: Table, from start: Int) {
        var index = start
        while index < text.count {
            let byte = text[index]
            if byte.isSpace || byte == ";" || byte == "{" || byte == "}" {
                index += 1
            } else if byte == "/", let end = applyRule(table, at: index) {
                index = end
            } else {
                index = statement(table, from: index)
            }
        }
    }

    /// A selector, a declaration or an at-rule, up to the `{`, `;` or `}` that ends it.
    private mutating func statement(_ table: Table, from start: Int) -> Int {
        var stop = start
        while stop < text.count, text[stop] != ";", text[stop] != "}", text[stop] != "{" {
            stop += text.has("#{", at: stop) ? text.skip(from: stop) { $0 != "}" } + 1 - stop : 1
        }
        let isSelector = text.peek(stop) == "{" && text[start] != "@"
        var index = start
        // A string or comment may hide the stop, so the statement ends at the first one after it.
        while index < text.count {
            let (byte, next) = (text[index], text.peek(index + 1))
            let traits = table.pointee.classes[Int(byte)]
            if byte == ";" || byte == "{" || byte == "}" {
                if index >= stop { break }
                index += 1
            } else if traits & Grammar.opening != 0, let end = applyRule(table, at: index) {
                index = end
            } else if byte == "#", next == "{" {
                index = interpolation(Tables.styleExpression, from: index, inside: index + 2, closer: "}")
            } else if byte == "@" || byte == "!" {
                index = mark(.keyword, index, endOfWord(table, from: index + 1))
            } else if isSelector, traits & Grammar.wordPart != 0 || byte == "." || byte == "#" || byte == ":" {
                index = mark(.tag, index, endOfWord(table, from: index + 1))
            } else if byte.isDigit || byte == "#" || ((byte == "." || byte == "-") && next.isDigit) {
                index = mark(.constant, index, text.skip(from: index + 1) { $0.isNamePart || $0 == "." || $0 == "%" })
            } else if traits & Grammar.wordStart != 0 {
                index = styleWord(at: index, endOfWord(table, from: index))
            } else {
                index += 1
            }
        }
        return index
    }

    private mutating func styleWord(at start: Int, _ end: Int) -> Int {
        if text.has("--", at: start) { return mark(.variable, start, end) }
        if text.peek(end) == ":" { return mark(.attribute, start, end) }
        guard text.peek(end) == "(" else { return end }
        mark(.function, start, end)
        guard text.has(anyCase: "url(", at: start), !text.peek(end + 1).isQuote else { return end }
        return mark(.string, end + 1, text.skip(from: end) { $0 != ")" && $0 != "\n" })
    }
}
