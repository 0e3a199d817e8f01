import Support

/// One line of YAML taken apart as `indent - key: value`, so that each part can be put right.
package struct YAMLLine {
    /// The spaces that a tab counts as in Hexo.
    package static let usualTabWidth: Int = 2

    private let bytes: ByteSpan
    /// The width of the indentation, in spaces.
    package let indent: Int
    private let textStart: Int
    private var dashes: Int = 0
    package private(set) var key: String?
    private var value: Range<Int>
    private var quotesValue: Bool = false

    package init(_ bytes: ByteSpan, vocabulary: Vocabulary, tabWidth: Int = usualTabWidth) {
        self.bytes = bytes
        (indent, textStart) = Self.indentation(of: bytes, tabWidth: tabWidth)
        var index = textStart
        while bytes.peek(index) == "-", case let after = Self.skipSpaces(bytes, from: index + 1), after > index + 1 {
            (index, dashes) = (after, dashes + 1)
        }
        value = index..<bytes.count
        guard let (keyEnd, valueStart) = Self.colon(in: bytes, from: index) else { return }
        let name = String(utf8: bytes.slice(index..<keyEnd)).cleanedName
        let isYAML = bytes[keyEnd] == ":" && (valueStart > keyEnd + 1 || valueStart == bytes.count)
        // In a list, `- date:time` is more likely text than a slip.
        guard !name.isEmpty, isYAML || dashes == 0 && vocabulary.knows(name) && !bytes.has("//", at: valueStart) else {
            return
        }
        (key, value) = (name, valueStart..<bytes.count)
    }

    package var isBlank: Bool { textStart == bytes.count }
    package var isComment: Bool { bytes.peek(textStart) == "#" }
    package var isListItem: Bool { bytes.peek(textStart) == "-" }
    var keyIndent: Int { indent + 2 * (key == nil ? max(0, dashes - 1) : dashes) }

    var opensBlockText: Bool {
        let first = bytes.peek(value.lowerBound)
        guard first == "|" || first == ">", key != nil || dashes > 0 else { return false }
        let rest = bytes.skip(from: value.lowerBound + 1) { $0.isDigit || $0 == "+" || $0 == "-" || $0.isBlank }
        return rest == bytes.count || bytes[rest] == "#"
    }

    /// Decides whether the value is text that YAML would misread or refuse.
    mutating func repair(in document: ByteSpan, vocabulary: Vocabulary, quotingIfBroken: Bool) {
        while !value.isEmpty, let length = Self.spaceLength(bytes, endingAt: value.upperBound), length <= value.count {
            value = value.lowerBound..<(value.upperBound - length)
        }
        let text = bytes.slice(value)
        if quotingIfBroken, key == nil, dashes == 0, text.count > 1, text[0] == "-", text[1] != "-" {
            (dashes, value) = (1, (value.lowerBound + 1)..<value.upperBound)
            return
        }
        guard let first = text.first, key != nil || dashes > 0 else { return }
        var isText: Bool { key.map { vocabulary.textKeys.contains(foldedKey($0)) } ?? false }
        func hasPartner(_ sign: UInt8) -> Bool {
            let name = text.slice(1..<text.skip(from: 1) { !$0.isBlank })
            return document.count > 1 << 16 || document.firstRange(of: [sign] + name) != nil
        }
        switch first {
        case "!": quotesValue = text.peek(1) != "!"
        case "&": quotesValue = !hasPartner(0x2A)
        case "*": quotesValue = !hasPartner(0x26)
        case "@", "`", "%": quotesValue = true
        case "#":
            let length = text.skip(from: 1) { $0.hexValue != nil }
            let endsThere = length == text.count || text.peek(text.skip(from: length) { $0.isBlank }) == "#"
            quotesValue = [4, 5, 7, 9].contains(length) && endsThere || text.peek(1).isDigit && isText
        case "[", "{", "\"", "'": quotesValue = quotingIfBroken && isText && !isYAML(text)
        default:
            let numbersSomething = text.find(" #").map { text.peek($0 + 2).isDigit && isText } ?? false
            quotesValue = numbersSomething || quotingIfBroken && key != nil && !opensBlockText && !isYAML(text)
        }
        if quotesValue, let comment = text.find(" # ") { value = value.lowerBound..<(value.lowerBound + comment) }
    }

    private func isYAML(_ value: ByteSpan) -> Bool {
        var depth = 0
        let read: Void? = try? YAMLEvents.read(Bytes("key: ".utf8) + value) { event throws(YAMLEvents.Failure) in
            if case .listStart = event.kind { depth += 1 }
            if case .mapStart = event.kind { depth += 1 }
            if depth > 1000 { throw .init(problem: "too deep", mark: event.start) }
        }
        return read != nil
    }

    func writeUnchanged(to text: inout Bytes) {
        text += repeatElement(0x20, count: indent)
        Self.write(bytes.slice(textStart..<bytes.count), to: &text)
    }

    /// Returns how many scalars further right the value now starts.
    func write(to text: inout Bytes) -> Int {
        let start = text.count
        text += repeatElement(0x20, count: indent)
        // Keys on the following lines are lined up with what was typed, so plain spacing after a dash must stay.
        let lead = bytes.slice(textStart..<bytes.skip(from: textStart) { $0 == "-" || $0 == " " })
        if dashes > 0, lead.last == 0x20, lead.count(where: { $0 == "-" }) == dashes {
            text += lead
        } else {
            for _ in 0..<dashes { text += "- ".utf8 }
        }
        if let key { text += (key + ": ").utf8 }
        let shift =
            text[start...].count { !$0.isContinuation } - bytes[..<value.lowerBound].count { !$0.isContinuation }
        if quotesValue {
            text.append(0x27)
            let quoted = Bytes(
                bytes.slice(value).split(separator: 0x27, omittingEmptySubsequences: false).joined(separator: [
                    0x27, 0x27,
                ]))
            quoted.withUnsafeBufferPointer { Self.write($0, to: &text) }
            text.append(0x27)
        } else {
            Self.write(bytes.slice(value), to: &text)
        }
        return shift
    }

    /// libyaml ends a line at U+2028 and U+2029, and refuses the surrogate pairs by which JSON spells an emoji.
    private static func write(_ bytes: ByteSpan, to text: inout Bytes) {
        guard bytes.contains(where: { $0 == 0xE2 || $0 == "\\" }) else {
            text += bytes
            return
        }
        func unit(at index: Int) -> UInt32? {
            guard bytes.has("\\u", at: index), index + 6 <= bytes.count else { return nil }
            return UInt32(String(utf8: bytes.slice((index + 2)..<(index + 6))), radix: 16)
        }
        var index = 0
        while index < bytes.count {
            if bytes.has("\u{2028}", at: index) || bytes.has("\u{2029}", at: index) {
                text.append(0x20)
                index += 3
            } else if let high = unit(at: index), high >> 10 == 0x36, let low = unit(at: index + 6), low >> 10 == 0x37 {
                text += String(Unicode.Scalar(0x10000 + (high & 0x3FF) << 10 + low & 0x3FF) ?? "\u{FFFD}").utf8
                index += 12
            } else {
                text.append(bytes[index])
                index += 1
            }
        }
    }

    static func indentation(of bytes: ByteSpan, tabWidth: Int = usualTabWidth) -> (width: Int, end: Int) {
        var (width, index) = (0, 0)
        while index < bytes.count {
            let (scalar, length) = bytes.scalar(at: index)
            guard isSpace(scalar) else { break }
            let isInvisible = !scalar.isASCII && !scalar.properties.isWhitespace
            width += isInvisible ? 0 : scalar == "\t" ? tabWidth : scalar == "\u{3000}" ? 2 : 1
            index += length
        }
        return (width, index)
    }

    /// Spaces of every width, the zero-width ones too.
    private static func isSpace(_ scalar: Unicode.Scalar) -> Bool {
        if scalar.isASCII { return scalar == " " || scalar == "\t" }
        return scalar.properties.isWhitespace || scalar.value < 0xE0000 && scalar.properties.generalCategory == .format
    }

    private static func skipSpaces(_ bytes: ByteSpan, from start: Int) -> Int {
        start + indentation(of: bytes.slice(start..<bytes.count)).end
    }

    private static func spaceLength(_ bytes: ByteSpan, endingAt end: Int) -> Int? {
        guard let start = bytes[..<end].lastIndex(where: { !$0.isContinuation }) else { return nil }
        return isSpace(bytes.scalar(at: start).scalar) ? end - start : nil
    }

    /// The first colon, plain or full-width, if what comes before it could be an unquoted key.
    private static func colon(in bytes: ByteSpan, from start: Int) -> (keyEnd: Int, valueStart: Int)? {
        var index = start
        while index < bytes.count {
            let byte = bytes[index]
            if byte == ":" { return (index, skipSpaces(bytes, from: index + 1)) }
            if bytes.has("：", at: index) { return (index, skipSpaces(bytes, from: index + 3)) }
            guard !byte.isPunctuation || byte == "_" || index > start && (byte == "-" || byte == ".") else {
                return nil
            }
            index += 1
        }
        return nil
    }
}
