import Support

/// How one string ends, and what may happen inside it.
struct Quoting {
    /// Empty if the string runs to the end of the text.
    var close: ByteSpan = ByteSpan(start: nil, count: 0)
    var options: Rule.Options
    /// How many `#` must follow the closing quote and each backslash.
    var hashes: Int = 0
}

struct Heredoc {
    let terminator: Range<Int>
    let options: Rule.Options
}

extension Scanner {
    /// Reads a string whose opening quote is at `start..<inside`. One that may not span lines ends with its line.
    mutating func string(_ table: Table, from start: Int, inside: Int, _ quoting: Quoting) -> Int {
        let (text, close, options) = (text, quoting.close, quoting.options)
        let quote = close.peek(0)
        var (run, index) = (start, inside)
        while index < text.count {
            let byte = text[index]
            if byte == quote, !close.isEmpty, text.has(bytes: close, at: index),
                hasHashes(quoting.hashes, at: index + close.count)
            {
                index += close.count + quoting.hashes
                guard options.contains(.doubles), text.peek(index) == quote else { break }
                index += 1
                continue
            }
            let next = text.peek(index + 1)
            switch byte {
            case "\n" where !options.contains(.multiline): return mark(.string, run, index)
            case "\\" where options.contains(.rawEscapes): index += 2
            case "\\" where options.contains(.escapes) && hasHashes(quoting.hashes, at: index + 1),
                "`" where options.contains(.backtickEscapes):
                mark(.string, run, index)
                let letter = index + 1 + quoting.hashes
                index =
                    options.contains(.backslashParen) && text.peek(letter) == "("
                    ? interpolation(table, from: index, inside: letter + 1, closer: ")")
                    : mark(.escape, index, endOfEscape(from: letter))
                run = index
            case "{" where options.contains(.brace) && next == "{": index += 2
            case "{" where options.contains(.brace), "#" where options.contains(.hashBrace) && next == "{",
                "$" where options.contains(.dollarBrace) && next == "{":
                mark(.string, run, index)
                index = interpolation(table, from: index, inside: index + (byte == "{" ? 1 : 2), closer: "}")
                run = index
            case "$" where !options.isDisjoint(with: [.dollarName, .expansions]):
                run = mark(.string, run, index)
                if let end = variable(table, at: index, options) { (run, index) = (end, end) } else { index += 1 }
            default: index &+= 1
            }
        }
        return mark(.string, run, index)
    }

    private func hasHashes(_ count: Int, at start: Int) -> Bool {
        for offset in 0..<count where text.peek(start + offset) != "#" { return false }
        return true
    }

    /// `letter` is the place after the backslash.
    func endOfEscape(from letter: Int) -> Int {
        guard letter < text.count else { return text.count }
        var (end, digits) = (letter + 1, 0)
        while text.peek(end).isContinuation { end += 1 }
        switch text[letter] {
        case "u" where text.peek(end) == "{":
            let close = text.skip(from: end + 1) { $0.hexValue != nil }
            return text.peek(close) == "}" ? close + 1 : end
        case "x": digits = 2
        case "u": digits = 4
        case "U": digits = 8
        default: break
        }
        while digits > 0, text.peek(end).hexValue != nil { (end, digits) = (end + 1, digits - 1) }
        return end
    }

    /// Swift's `#"text"#` and Rust's `r#"text"#`.
    mutating func hashedString(_ table: Table, from start: Int, hashes: Int, _ options: Rule.Options) -> Int? {
        guard text.peek(start - 1) != "#" else { return nil }
        let quote = text.skip(from: hashes) { $0 == "#" }
        guard text.peek(quote) == "\"" else { return nil }
        let isTriple = !options.contains(.multiline) && text.has("\"\"\"", at: quote) && text.peek(quote + 3) != "#"
        let inside = quote + (isTriple ? 3 : 1)
        let quoting = Quoting(
            close: text.slice(quote..<inside), options: isTriple ? options.union(.multiline) : options,
            hashes: quote - hashes)
        return string(table, from: start, inside: inside, quoting)
    }

    /// C++'s `R"name(text)name"`, whose name has at most 16 characters.
    mutating func delimitedString(from start: Int, inside: Int) -> Int? {
        guard let open = (inside...inside + 16).first(where: { text.peek($0) == "(" }) else { return nil }
        let name = text.slice(inside..<open)
        var index = open
        while let close = text.find(byte: 0x29, from: index) {
            index = close + 1
            if text.has(bytes: name, at: index), text.peek(index + name.count) == "\"" {
                return mark(.string, start, index + name.count + 1)
            }
        }
        return mark(.string, start, text.count)
    }

    /// Lua's `[==[text]==]`, which is a comment after `--`.
    mutating func longBracket(from start: Int, inside: Int) -> Int? {
        let open = text.skip(from: inside) { $0 == "=" }
        guard text.peek(open) == "[" else { return nil }
        let kind: TokenKind = text[start] == "-" ? .comment : .string
        var index = open
        while let close = text.find(byte: 0x5D, from: index) {
            index = text.skip(from: close + 1) { $0 == "=" }
            if index - close - 1 == open - inside, text.peek(index) == "]" { return mark(kind, start, index + 1) }
        }
        return mark(kind, start, text.count)
    }

    /// Ruby's `%w[a b]` and its kin.
    mutating func percentLiteral(_ table: Table, at start: Int) -> Int? {
        let hasLetter = "qQwWiIrsx".utf8.contains(text.peek(start + 1))
        let inside = start + (hasLetter ? 3 : 2)
        let opener = text.peek(inside - 1)
        guard "([{<|!/".utf8.contains(opener), hasLetter ? !text.peek(start - 1).isNamePart : expectsValue(at: start)
        else { return nil }
        let closer = opener == "(" ? opener + 1 : "[{<".utf8.contains(opener) ? opener + 2 : opener
        var (end, open) = (inside, 1)
        while end < text.count, open > 0 {
            open += text[end] == closer ? -1 : text[end] == opener ? 1 : 0
            end += text[end] == "\\" ? 2 : 1
        }
        let expands = !"qwis".utf8.contains(text[start + 1])
        let options: Rule.Options = expands ? [.multiline, .escapes, .hashBrace] : .multiline
        end = min(end, text.count)
        limited(to: end) { _ = $0.string(table, from: start, inside: inside, Quoting(options: options)) }
        return end
    }

    /// Reads `<<END`. The `options` apply to its body unless the name is quoted.
    mutating func openHeredoc(from start: Int, inside: Int, _ options: Rule.Options) -> Int? {
        guard text.peek(start - 1) != "<" else { return nil }
        let isShell = options.contains(.expansions)
        let hasDash = text.peek(inside) == "-" || text.peek(inside) == "~"
        var name = hasDash ? inside + 1 : inside
        if isShell { name = text.skip(from: name) { $0.isBlank } }
        let quote = text.peek(name)
        let isQuoted = quote.isQuote || quote == "\\"
        if isQuoted { name += 1 }
        guard text.peek(name).isNameStart else { return nil }
        let end = text.skip(from: name) { $0.isNamePart || (isShell && $0 == "-") }
        if quote.isQuote, text.peek(end) != quote { return nil }
        // `list <<item` and `$((1 << bits))` shift.
        if options.contains(.hashBrace), !isQuoted, !hasDash, text[name] >= 0x61 { return nil }
        if text.has("))", at: text.skip(from: end) { $0.isBlank }) { return nil }
        let isLiteral = isQuoted && (isShell || quote == "'")
        heredocs.append(Heredoc(terminator: name..<end, options: isLiteral ? [] : options))
        return mark(.string, start, quote.isQuote ? end + 1 : end)
    }

    mutating func heredocBodies(_ table: Table, from start: Int) -> Int {
        let pending = heredocs
        heredocs = []
        var index = start
        for heredoc in pending {
            let name = text.slice(heredoc.terminator)
            var end = index
            while end < text.count {
                let first = text.skip(from: end) { $0.isBlank }
                let after = first + name.count
                if text.has(bytes: name, at: first), !text.peek(after).isNamePart,
                    !text.peek(text.skip(from: after) { $0.isBlank }).isNamePart
                {
                    end = after
                    break
                }
                end = text.endOfLine(from: first) + 1
            }
            end = min(end, text.count)
            let quoting = Quoting(options: heredoc.options.union(.multiline))
            limited(to: end) { _ = $0.string(table, from: index, inside: index, quoting) }
            index = end
        }
        return index
    }
}
