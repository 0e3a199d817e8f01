import Support

typealias Table = UnsafePointer<Grammar>

/// Finds the tokens of one block of code. Its methods take a place in `text` and return where to go on. None goes
/// back over what it has read more than a fixed number of times, so the time is linear on any input.
struct Scanner {
    /// While an embedded language is scanned, this ends where that language does.
    private(set) var text: ByteSpan
    private var tokens: [Token] = []
    /// The latest token, which may still grow and so is not in `tokens`. Empty before the first.
    private(set) var last: Token = Token(start: 0, end: 0, kind: .comment)
    private var depth: Int = 0
    /// A search for the end of a regular expression has already failed up to here.
    var noRegexBefore: Int = 0
    /// The heredocs that were opened on the current line, and whose bodies follow it.
    var heredocs: [Heredoc] = []

    static func tokens(of text: ByteSpan, in table: Table) -> [Token] {
        var scanner = Scanner(text: text)
        scanner.tokens.reserveCapacity(text.count / 8)
        scanner.embed(table, from: 0, to: text.count)
        if scanner.last.end > 0 { scanner.tokens.append(scanner.last) }
        return scanner.tokens
    }

    private init(text: ByteSpan) { self.text = text }

    /// Whether one more level of code may start. This bounds the stack.
    var canNest: Bool { depth < 16 }

    /// Records a token, cut to what no token covers yet, and returns its end.
    @discardableResult @inline(__always) mutating func mark(_ kind: TokenKind, _ start: Int, _ end: Int) -> Int {
        let (start, end) = (max(start, last.end), min(end, text.count))
        guard start < end else { return end }
        if last.end == start, last.kind == kind {
            last.end = end
        } else {
            if last.end > 0 { tokens.append(last) }
            last = Token(start: start, end: end, kind: kind)
        }
        return end
    }

    /// Scans a range as a whole text in a language.
    mutating func embed(_ table: Table, from start: Int, to end: Int) {
        guard canNest, start < end else { return }
        limited(to: end) { $0.scan(table, from: start) }
    }

    /// Runs `body` one level deeper, on a text that stops at `end`.
    mutating func limited(to end: Int, _ body: (inout Scanner) -> Void) {
        let whole = text
        text = whole.slice(0..<end)
        depth += 1
        body(&self)
        depth -= 1
        text = whole
        heredocs.removeAll()
    }

    private mutating func scan(_ table: Table, from start: Int) {
        switch table.pointee.shape {
        case .code: _ = code(table, from: table.pointee.traits.contains(.inPage) ? firstCode(from: start) : start)
        case .markup: markup(table, from: start)
        case .styles: styles(table, from: start)
        case .yaml: yaml(table, from: start)
        case .settings: settings(table, from: start)
        case .diff: diff(from: start)
        case .markdown: markdown(from: start)
        }
    }

    /// Scans code between an opening mark at `start..<inside` and its `closer`, a `)` or a `}`.
    mutating func interpolation(_ table: Table, from start: Int, inside: Int, closer: Unicode.Scalar) -> Int {
        mark(.escape, start, inside)
        guard canNest else { return inside }
        depth += 1
        let end = code(table, from: inside, closer: UInt8(ascii: closer))
        depth -= 1
        return mark(.escape, end, end + 1)
    }

    /// Scans up to the end, or up to a `closer` that closes no bracket opened since `start`.
    mutating func code(_ table: Table, from start: Int, closer: UInt8 = 0) -> Int {
        let (text, classes) = (text, table.pointee.classes)
        let opener: UInt8 = closer == ")" ? 0x28 : closer == "}" ? 0x7B : 0
        let starts = ~Grammar.wordPart & (closer == 0 ? ~Grammar.bracket : 0xFF)
        var (index, open, functionName) = (start, 0, -1)
        while index < text.count {
            let byte = text[index]
            let traits = classes[Int(byte)] & starts
            if traits == 0 {
                index = text.skip(from: index &+ 1) { classes[Int($0)] & starts == 0 }
            } else if traits & Grammar.opening != 0, let end = applyRule(table, at: index) {
                index = end
            } else if traits & Grammar.wordStart != 0 {
                index = word(table, at: index, functionName: &functionName)
            } else if traits & Grammar.digit != 0 {
                index = number(table, at: index)
            } else {
                if traits & Grammar.bracket != 0 {
                    if byte == closer, open == 0 { return index }
                    open += byte == opener ? 1 : byte == closer ? -1 : 0
                }
                index &+= 1
            }
        }
        return text.count
    }

    @inline(__always) func endOfWord(_ table: Table, from start: Int) -> Int {
        let classes = table.pointee.classes
        return text.skip(from: start) { classes[Int($0)] & Grammar.wordPart != 0 }
    }

    /// The last place before `index` whose byte fails `test`, or -1.
    @inline(__always) func back(from index: Int, while test: (UInt8) -> Bool) -> Int {
        var place = index - 1
        while place >= 0, test(text[place]) { place -= 1 }
        return place
    }

    func startsLine(_ index: Int) -> Bool {
        let place = back(from: index) { $0.isBlank }
        return place < 0 || text[place] == "\n"
    }

    /// `functionName` is where a name would be that of a function being defined.
    @inline(__always) private mutating func word(_ table: Table, at start: Int, functionName: inout Int) -> Int {
        let end = endOfWord(table, from: start + 1)
        let (name, traits, next) = (text.slice(start..<end), table.pointee.traits, text.peek(end))
        if !traits.isDisjoint(with: [.commands, .directives, .targets]) { return commandWord(table, start, end) }
        if start == functionName, table.pointee.word(name) == nil { return mark(.function, start, end) }
        let isMember = text.peek(start - 1) == "." && text.peek(start - 2) != "."
        if !isMember, let word = table.pointee.word(name) {
            if word.pointee.definesFunction, next == " " { functionName = end + 1 }
            return mark(word.pointee.kind, start, end)
        }
        if traits.contains(.capitalTypes), name[0] &- 0x41 < 26,
            name.skip(from: 1, while: { $0 &- 0x61 >= 26 }) < name.count
        {
            return mark(.type, start, end)
        }
        if next == "(", traits.contains(.calls) { return mark(.function, start, end) }
        if next == ":", traits.contains(.labels), text.peek(end + 1) != ":" { return mark(.attribute, start, end) }
        return end
    }

    /// A word of a language in which its place in the statement decides what it is.
    private mutating func commandWord(_ table: Table, _ start: Int, _ end: Int) -> Int {
        let (traits, next) = (table.pointee.traits, text.peek(end))
        let listed = table.pointee.word(text.slice(start..<end))?.pointee.kind
        let place = back(from: start) { $0.isBlank }
        let before = text.peek(place)
        let isFirst = place < 0 || (before == "\n" && text.peek(place - 1) != "\\")
        if traits.contains(.targets) {
            guard isFirst else { return end }
            if let listed { return mark(listed, start, end) }
            guard place == start - 1 else { return end }
            let sign = text.skip(from: end) { $0.isBlank }
            let assigns = text.peek(sign) == "=" || text.peek(sign + 1) == "="
            return mark(assigns ? .variable : .function, start, end)
        }
        if traits.contains(.directives) {
            if isFirst || before == ";" || (before == "{" && place < start - 1) { return mark(.keyword, start, end) }
            return listed.map { mark($0, start, end) } ?? end
        }
        if text[start] == "-" { return text.peek(start - 1).isSpace ? mark(.attribute, start, end) : end }
        if next == "=", start == 0 || text[start - 1].isSpace { return mark(.variable, start, end) }
        let followsKeyword = last.end == place + 1 && last.kind == .keyword
        let followsPrompt = before == "$" && startsLine(place)
        let isCommand = isFirst || followsPrompt || before == ";" || before == "|" || before == "&" || before == "("
        if let listed, isCommand || followsKeyword || (end - start == 2 && text.has(" in ", at: start - 1)) {
            return mark(listed, start, end)
        }
        return isCommand && text[start] < 0x80 ? mark(.function, start, end) : end
    }

    mutating func number(_ table: Table, at start: Int) -> Int {
        let traits = table.pointee.traits
        if !traits.isDisjoint(with: [.commands, .targets]) {
            let end = endOfWord(table, from: start)
            return text.skip(from: start) { $0.isDigit } == end ? mark(.constant, start, end) : end
        }
        let exponent: Unicode.Scalar = text.has(anyCase: "0x", at: start) ? "p" : "e"
        var end = start
        while true {
            end = text.skip(from: end) { $0.isAlphanumeric || $0 == "_" }
            let sign = text.peek(end)
            let joins =
                sign == "." || ((sign == "-" || sign == "+") && text[end - 1].lowercased == exponent)
                || (sign == "'" && traits.contains(.digitQuotes))
            guard joins, text.peek(end + 1).isDigit else { return mark(.constant, start, end) }
            end += 1
        }
    }
}

extension ByteSpan {
    @inline(__always) func has(bytes: ByteSpan, at index: Int) -> Bool {
        guard index + bytes.count <= count else { return false }
        for offset in 0..<bytes.count where self[index &+ offset] != bytes[offset] { return false }
        return true
    }
}

extension UInt8 {
    var isNamePart: Bool { isAlphanumeric || self == "_" }
    var isNameStart: Bool { isLetter || self == "_" }
    var isQuote: Bool { self == "\"" || self == "'" }
}
