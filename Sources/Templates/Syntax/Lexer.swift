import Support

/// A mistake in a template's text, at a range of its bytes.
struct SyntaxError: Error {
    let message: String
    let range: Range<Int>
    var help: String?
}

struct Token {
    enum Kind: Equatable {
        case text(String)
        case outputStart, outputEnd, tagStart, tagEnd
        case name(String)
        case string(String)
        case int(Int)
        case double(Double)
        case symbol(String)
        case end
    }

    let kind: Kind
    let range: Range<Int>
}

/// Splits a template into tokens, and deals with comments, `raw` and whitespace control on the way.
struct Lexer {
    private let bytes: [UInt8]
    private var position = 0
    private var tokens: [Token] = []

    private static let symbols: [[UInt8]] =
        "=== !== // ** == != <= >= + - * / % ~ [ ] ( ) { } < > = . : | ,".split(separator: " ").map { Array($0.utf8) }

    /// The tokens of a template, the last of which is `.end`.
    static func tokens(of bytes: [UInt8]) throws(SyntaxError) -> [Token] {
        var lexer = Lexer(bytes: bytes)
        try lexer.scanTemplate()
        return lexer.tokens
    }

    private init(bytes: [UInt8]) {
        // Like Jinja, drop one line ending at the end of the file.
        var bytes = bytes
        if bytes.last == UInt8(ascii: "\n") { bytes.removeLast() }
        if bytes.last == UInt8(ascii: "\r") { bytes.removeLast() }
        self.bytes = bytes
    }

    private func has(_ character: Unicode.Scalar, at index: Int) -> Bool {
        index < bytes.count && bytes[index] == UInt8(ascii: character)
    }

    private func has(word: String, at index: Int) -> Bool {
        index <= bytes.count && bytes[index...].starts(with: word.utf8)
    }

    private func skipping(from start: Int, while matches: (UInt8) -> Bool) -> Int {
        var index = start
        while index < bytes.count, matches(bytes[index]) { index += 1 }
        return index
    }

    private static func isNamePart(_ byte: UInt8) -> Bool {
        byte.isAlphanumeric || byte == "_" || byte >= 0x80
    }

    private mutating func add(_ kind: Token.Kind, upTo end: Int) {
        tokens.append(Token(kind: kind, range: position..<end))
        position = end
    }

    // MARK: Between tags

    private mutating func scanTemplate() throws(SyntaxError) {
        var trimsStart = false
        while true {
            var open = position
            while open < bytes.count,
                !(has("{", at: open) && (has("{", at: open + 1) || has("%", at: open + 1) || has("#", at: open + 1)))
            {
                open += 1
            }
            addText(upTo: open, trimsStart: trimsStart)
            guard open < bytes.count else { return add(.end, upTo: open) }
            if has("#", at: open + 1) {
                trimsStart = try skipComment()
            } else if let raw = plainTag("raw", at: open) {
                trimsStart = try scanVerbatim(closedBy: "endraw", after: raw)
            } else if let raw = plainTag("verbatim", at: open) {
                trimsStart = try scanVerbatim(closedBy: "endverbatim", after: raw)
            } else {
                trimsStart = try scanTag()
            }
        }
    }

    /// Adds the text that ends where a tag opens, with every line ending as a line feed.
    private mutating func addText(upTo open: Int, trimsStart: Bool) {
        let text = Self.withLineFeeds(bytes[position..<open]).stripped(start: trimsStart, end: has("-", at: open + 2))
        if text.isEmpty { position = open } else { add(.text(text), upTo: open) }
    }

    private static func withLineFeeds(_ bytes: ArraySlice<UInt8>) -> String {
        let text = String(utf8: bytes)
        guard bytes.contains(UInt8(ascii: "\r")) else { return text }
        return text.lines.joined(separator: "\n")
    }

    private func afterOpening(at open: Int) -> Int {
        has("-", at: open + 2) || has("+", at: open + 2) ? open + 3 : open + 2
    }

    /// Returns whether the comment trims the text after it.
    private mutating func skipComment() throws(SyntaxError) -> Bool {
        let start = afterOpening(at: position)
        guard let close = (start..<bytes.count).first(where: { has("#", at: $0) && has("}", at: $0 + 1) }) else {
            throw SyntaxError(
                message: "this comment is never closed", range: position..<position + 2, help: "close it with '#}'")
        }
        position = close + 2
        return close > start && has("-", at: close - 1)
    }

    /// Matches a tag that holds only `word`.
    private func plainTag(_ word: String, at open: Int) -> (end: Int, trims: Bool)? {
        guard has("{", at: open), has("%", at: open + 1) else { return nil }
        let start = skipping(from: afterOpening(at: open), while: \.isSpace)
        guard has(word: word, at: start) else { return nil }
        return closing("%", at: skipping(from: start + word.utf8.count, while: \.isSpace))
    }

    private func closing(_ mark: Unicode.Scalar, at index: Int) -> (end: Int, trims: Bool)? {
        let trims = has("-", at: index)
        let start = trims || (mark == "%" && has("+", at: index)) ? index + 1 : index
        return has(mark, at: start) && has("}", at: start + 1) ? (start + 2, trims) : nil
    }

    private mutating func scanVerbatim(
        closedBy word: String, after opening: (end: Int, trims: Bool)
    ) throws(SyntaxError) -> Bool {
        for index in opening.end..<bytes.count {
            guard let closing = plainTag(word, at: index) else { continue }
            position = opening.end
            addText(upTo: index, trimsStart: opening.trims)
            position = closing.end
            return closing.trims
        }
        throw SyntaxError(
            message: "this '\(word.dropFirst(3))' is never closed", range: position..<opening.end,
            help: "close it with '{% \(word) %}'")
    }

    // MARK: Inside a tag

    private mutating func scanTag() throws(SyntaxError) -> Bool {
        let open = position
        let isOutput = has("{", at: open + 1)
        add(isOutput ? .outputStart : .tagStart, upTo: afterOpening(at: open))
        var openBraces = 0
        while true {
            position = skipping(from: position, while: \.isSpace)
            if openBraces == 0 || !isOutput, let closing = closing(isOutput ? "}" : "%", at: position) {
                add(isOutput ? .outputEnd : .tagEnd, upTo: closing.end)
                return closing.trims
            }
            if has("{", at: position) { openBraces += 1 }
            if has("}", at: position) { openBraces -= 1 }
            guard position < bytes.count, openBraces >= 0 else {
                throw SyntaxError(
                    message: "this tag is never closed", range: open..<open + 2,
                    help: "close it with '\(isOutput ? "}}" : "%}")'")
            }
            try scanToken()
        }
    }

    private mutating func scanToken() throws(SyntaxError) {
        let byte = bytes[position]
        if byte.isDigit {
            try scanNumber()
        } else if Self.isNamePart(byte) {
            try scanName()
        } else if has("\"", at: position) || has("'", at: position) {
            try scanString()
        } else if let symbol = Self.symbols.first(where: { $0[0] == byte && bytes[position...].starts(with: $0) }) {
            add(.symbol(String(utf8: symbol)), upTo: position + symbol.count)
        } else {
            let advice = ["&": "write 'and'", "!": "write 'not'", "?": "write 'a if condition else b'"]
            throw unexpected(Unicode.Scalar(byte), at: position, help: advice[String(Unicode.Scalar(byte))])
        }
    }

    private func unexpected(_ scalar: Unicode.Scalar, at index: Int, help: String?) -> SyntaxError {
        let shown = scalar.isASCII ? scalar.escaped(asASCII: true) : String(scalar)
        return SyntaxError(
            message: "unexpected character '\(shown)'", range: index..<min(index + scalar.utf8.count, bytes.count),
            help: help)
    }

    private mutating func scanName() throws(SyntaxError) {
        let end = skipping(from: position, while: Self.isNamePart)
        let name = String(utf8: bytes[position..<end])
        var offset = position
        for scalar in name.unicodeScalars {
            guard scalar.isASCII || scalar.properties.isXIDContinue else {
                throw unexpected(scalar, at: offset, help: "quotes, commas and spaces in a tag must be ASCII")
            }
            offset += scalar.utf8.count
        }
        add(.name(name), upTo: end)
    }

    private mutating func scanNumber() throws(SyntaxError) {
        func digits(from start: Int) -> Int { skipping(from: start) { $0.isDigit || $0 == UInt8(ascii: "_") } }
        func hasDigit(at index: Int) -> Bool { index < bytes.count && bytes[index].isDigit }
        let prefixes: [(Unicode.Scalar, Int)] = [("x", 16), ("o", 8), ("b", 2)]
        let radix = has("0", at: position) ? prefixes.first { has($0.0, at: position + 1) }?.1 : nil
        let wholeEnd = radix == nil ? digits(from: position) : skipping(from: position, while: Self.isNamePart)
        var end = wholeEnd
        // In `rows.0.1` the numbers are indexes, not a fraction.
        if radix == nil, !has(".", at: position - 1) {
            if has(".", at: end), hasDigit(at: end + 1) { end = digits(from: end + 1) }
            if has("e", at: end) || has("E", at: end) {
                let start = has("-", at: end + 1) || has("+", at: end + 1) ? end + 2 : end + 1
                if hasDigit(at: start) { end = digits(from: start) }
            }
        }
        let text = String(utf8: bytes[position..<end].filter { $0 != UInt8(ascii: "_") })
        if end > wholeEnd, let number = Double(text) { return add(.double(number), upTo: end) }
        guard let number = Int(text.dropFirst(radix == nil ? 0 : 2), radix: radix ?? 10) else {
            throw SyntaxError(message: "this is not a whole number that fits in 64 bits", range: position..<end)
        }
        add(.int(number), upTo: end)
    }

    private mutating func scanString() throws(SyntaxError) {
        var end = position + 1
        while end < bytes.count, bytes[end] != bytes[position] { end += has("\\", at: end) ? 2 : 1 }
        guard end < bytes.count else {
            throw SyntaxError(message: "this string is never closed", range: position..<position + 1)
        }
        guard let text = Self.unescaped(Self.withLineFeeds(bytes[position + 1..<end])) else {
            throw SyntaxError(
                message: "this string has a broken escape", range: position..<end + 1,
                help: "write a character as \\u4e2d, and a backslash as \\\\")
        }
        add(.string(text), upTo: end + 1)
    }

    private static let escapes: [Unicode.Scalar: String] = [
        "n": "\n", "t": "\t", "r": "\r", "0": "\0", "a": "\u{7}", "b": "\u{8}", "f": "\u{c}", "v": "\u{b}",
        "\\": "\\", "'": "'", "\"": "\"", "\n": "",
    ]
    private static let hexEscapeLengths: [Unicode.Scalar: Int] = ["x": 2, "u": 4, "U": 8]

    private static func unescaped(_ text: String) -> String? {
        var result = ""
        var rest = text.unicodeScalars[...]
        while let scalar = rest.popFirst() {
            guard scalar == "\\", let mark = rest.popFirst() else {
                result.unicodeScalars.append(scalar)
                continue
            }
            guard let length = hexEscapeLengths[mark] else {
                result += escapes[mark] ?? "\\\(mark)"
                continue
            }
            let digits = String(rest.prefix(length))
            guard digits.utf8.count == length, let code = UInt32(digits, radix: 16), let coded = Unicode.Scalar(code)
            else { return nil }
            result.unicodeScalars.append(coded)
            rest = rest.dropFirst(length)
        }
        return result
    }
}
