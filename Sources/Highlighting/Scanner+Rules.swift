import Support

extension Scanner {
    /// Reads what the table says starts at `start`; nil if nothing does.
    @inline(__always) mutating func applyRule(_ table: Table, at start: Int) -> Int? {
        let byte = Int(text[start])
        for place in table.pointee.firstOpening[byte]..<table.pointee.firstOpening[byte + 1] {
            let rule = table.pointee.openings + place
            if text.has(bytes: rule.pointee.open, at: start), let end = apply(rule.pointee, table, at: start) {
                return end
            }
        }
        return nil
    }

    private mutating func apply(_ rule: Grammar.Opening, _ table: Table, at start: Int) -> Int? {
        if rule.options.contains(.afterSpace), start > 0, !text[start - 1].isSpace, text[start - 1] != ";" {
            return nil
        }
        if rule.options.contains(.lineStart), !startsLine(start) { return nil }
        let inside = start + rule.open.count
        switch rule.action {
        case .lineComment: return mark(.comment, start, text.endOfLine(from: inside))
        case .blockComment: return mark(.comment, start, endOfComment(rule, from: inside))
        case .string:
            if table.pointee.traits.contains(.quotedKeys), let end = endOfQuotedKey(at: start, before: ":") {
                return mark(.attribute, start, end)
            }
            return string(table, from: start, inside: inside, Quoting(close: rule.close, options: rule.options))
        case .character: return character(from: start, inside: inside)
        case .variable: return variable(table, at: start, rule.options)
        case .prefixedWord:
            // `a::b` and `a?b:c` hold no symbol, and `me@example` no annotation.
            let before = text.peek(start - 1)
            guard text.peek(inside).isNameStart, !before.isNamePart, before != text[start] else { return nil }
            return mark(rule.kind, start, endOfWord(table, from: inside))
        case .preprocessor: return preprocessor(at: start)
        case .regex: return regex(at: start)
        case .element: return element(table, at: start)
        case .hashedString: return hashedString(table, from: start, hashes: inside - 1, rule.options)
        case .delimitedString: return delimitedString(from: start, inside: inside)
        case .longBracket: return longBracket(from: start, inside: inside)
        case .percentLiteral: return percentLiteral(table, at: start)
        case .heredoc: return openHeredoc(from: start, inside: inside, rule.options)
        case .lineEnd: return heredocs.isEmpty ? nil : heredocBodies(table, from: inside)
        case .skipNext: return text.skip(from: min(inside + 1, text.count)) { $0.isContinuation }
        case .leaveCode: return page(from: mark(.directive, start, inside))
        }
    }

    private func endOfComment(_ rule: Grammar.Opening, from start: Int) -> Int {
        var (index, open) = (start, 1)
        while index < text.count {
            if text.has(bytes: rule.close, at: index) {
                (index, open) = (index + rule.close.count, open - 1)
                if open == 0 { break }
            } else if rule.options.contains(.nests), text.has(bytes: rule.open, at: index) {
                (index, open) = (index + rule.open.count, open + 1)
            } else {
                index += 1
            }
        }
        return index
    }

    /// The end of the quoted text at `start`, if it closes on its line and `sign` follows.
    func endOfQuotedKey(at start: Int, before sign: Unicode.Scalar) -> Int? {
        var index = start + 1
        while index < text.count, text[index] != text[start], text[index] != "\n" {
            index += text[index] == "\\" && text[start] == "\"" ? 2 : 1
        }
        guard text.peek(index) == text[start] else { return nil }
        return text.peek(text.skip(from: index + 1) { $0.isBlank }) == sign ? index + 1 : nil
    }

    /// One quoted character, where a lone quote means something else, such as a lifetime.
    private mutating func character(from start: Int, inside: Int) -> Int? {
        guard inside < text.count else { return nil }
        var end = inside + text.scalar(at: inside).length
        if text[inside] == "\\" { end = endOfEscape(from: inside + 1) }
        return text.peek(end) == "'" ? mark(.string, start, end + 1) : nil
    }

    /// `$name`, and with `expansions` also `${name}`, `$(command)` and `$?`.
    mutating func variable(_ table: Table, at start: Int, _ options: Rule.Options) -> Int? {
        let next = text.peek(start + 1)
        if next.isNameStart { return mark(.variable, start, text.skip(from: start + 1) { $0.isNamePart }) }
        guard options.contains(.expansions) else { return nil }
        switch next {
        case "(" where !table.pointee.traits.contains(.targets):
            return interpolation(table, from: start, inside: start + 2, closer: ")")
        case "{", "(":
            let closer: Unicode.Scalar = next == "{" ? "}" : ")"
            var (end, open) = (start + 2, 1)
            while end < text.count, open > 0, text[end] != "\n" {
                open += text[end] == next ? 1 : text[end] == closer ? -1 : 0
                end += 1
            }
            return mark(.variable, start, end)
        case "@", "*", "#", "?", "!", "$", "<", "^": return mark(.variable, start, start + 2)
        default: return next.isDigit ? mark(.variable, start, start + 2) : nil
        }
    }

    private mutating func preprocessor(at start: Int) -> Int? {
        let name = text.skip(from: start + 1) { $0.isBlank }
        let end = text.skip(from: name) { $0.isLetter }
        guard end > name else { return nil }
        let isProse =
            text.has("pragma mark", at: name) || text.has("region", at: name) || text.has("warning", at: name)
            || text.has("error", at: name)
        if isProse { return mark(.directive, start, text.endOfLine(from: end)) }
        mark(.directive, start, end)
        let file = text.skip(from: end) { $0.isBlank }
        guard text.peek(file) == "<" else { return end }
        let close = text.skip(from: file) { $0 != ">" && $0 != "\n" }
        return mark(.string, file, text.peek(close) == ">" ? close + 1 : close)
    }

    /// Whether a value may start here, so that `/` or `<` is not an operator.
    func expectsValue(at start: Int) -> Bool {
        let place = back(from: start) { $0.isSpace }
        guard place >= 0 else { return true }
        if last.end > place {
            if last.kind == .keyword { return !text.has("this", at: last.start) && !text.has("self", at: last.start) }
            return last.kind == .comment || (last.kind == .escape && text[place] == "{")
        }
        switch text[place] {
        case "(", ",", "=", ":", "[", "&", "|", "?", "{", ";", "~", "*": return true
        case "!": return !text.peek(place - 1).isNamePart && text.peek(place - 1) != ")"
        case "+", "-": return text.peek(place - 1) != text[place]
        case ">": return text.peek(place - 1) == "=" || startsLine(start)
        case "}": return startsLine(start)
        default: return false
        }
    }

    private mutating func regex(at start: Int) -> Int? {
        guard start >= noRegexBefore, expectsValue(at: start) else { return nil }
        var (index, inClass) = (start + 1, false)
        while index < text.count, text[index] != "\n" {
            switch text[index] {
            case "\\": index += 1
            case "[": inClass = true
            case "]": inClass = false
            case "/" where !inClass: return mark(.string, start, text.skip(from: index + 1) { $0.isLetter })
            default: break
            }
            index += 1
        }
        noRegexBefore = index
        return nil
    }
}
