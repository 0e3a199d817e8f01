import Support

/// A `Syntax` laid out for scanning. Its memory is never written again or freed, so threads share it without
/// locks or reference counts.
struct Grammar {
    struct Opening {
        let action: Rule.Action
        let kind: TokenKind
        let options: Rule.Options
        let open: ByteSpan
        let close: ByteSpan
    }

    struct Word {
        var text: ByteSpan = ByteSpan(start: nil, count: 0)
        var kind: TokenKind = .keyword
        var definesFunction: Bool = false
    }

    /// The bits of `classes`. A byte with none of them but `wordPart` starts nothing.
    static var wordPart: UInt8 { 1 }
    static var wordStart: UInt8 { 2 }
    static var digit: UInt8 { 4 }
    static var opening: UInt8 { 8 }
    static var bracket: UInt8 { 16 }

    let shape: Syntax.Shape
    let traits: Syntax.Traits
    let classes: UnsafePointer<UInt8>
    /// The openings that start with byte `b` are at `firstOpening[b]..<firstOpening[b + 1]`.
    let firstOpening: UnsafePointer<Int>
    let openings: UnsafePointer<Opening>
    /// A hash table with open addressing, at most a quarter full.
    private let words: UnsafePointer<Word>
    private let wordMask: Int

    init(_ syntax: Syntax) {
        (shape, traits) = (syntax.shape, syntax.traits)
        var classes = (0...UInt8.max).map { byte -> UInt8 in
            if byte.isDigit { return Self.digit | Self.wordPart }
            return byte.isLetter || byte == "_" || byte >= 0x80 ? Self.wordStart | Self.wordPart : 0
        }
        for byte in syntax.wordStarts.utf8 { classes[Int(byte)] |= Self.wordStart | Self.wordPart }
        for byte in syntax.wordParts.utf8 { classes[Int(byte)] |= Self.wordPart }
        for byte in "(){}".utf8 { classes[Int(byte)] |= Self.bracket }

        let openings = syntax.rules.map {
            Opening(
                action: $0.action, kind: $0.kind, options: $0.options, open: lasting($0.open), close: lasting($0.close))
        }.sorted { ($0.open[0], -$0.open.count) < ($1.open[0], -$1.open.count) }
        for opening in openings { classes[Int(opening.open[0])] |= Self.opening }
        self.classes = lasting(classes)
        self.openings = lasting(openings)
        firstOpening = lasting((0...256).map { byte in openings.count { Int($0.open[0]) < byte } })

        func list(_ text: String, _ kind: TokenKind, defines: Bool = false) -> [Word] {
            lasting(text).split { $0.isSpace }.map {
                Word(text: ByteSpan(rebasing: $0), kind: kind, definesFunction: defines)
            }
        }
        let listed =
            list(syntax.definers, .keyword, defines: true) + list(syntax.keywords, .keyword)
            + list(syntax.types, .type) + list(syntax.constants, .constant)
        var size = 4
        while size < listed.count * 4 { size *= 2 }
        var words = [Word](repeating: Word(), count: size)
        for word in listed {
            var slot = Self.hash(word.text) & (size - 1)
            while !words[slot].text.isEmpty { slot = (slot + 1) & (size - 1) }
            words[slot] = word
        }
        self.words = lasting(words)
        wordMask = size - 1
    }

    /// The same in any letter case. `name` must not be empty.
    @inline(__always) private static func hash(_ name: ByteSpan) -> Int {
        let (first, middle, last) = (name[0] | 0x20, name[name.count >> 1] | 0x20, name[name.count &- 1] | 0x20)
        return Int(first) &* 961 &+ Int(middle) &* 157 &+ Int(last) &* 31 &+ name.count &* 7
    }

    @inline(__always) func word(_ name: ByteSpan) -> UnsafePointer<Word>? {
        var slot = Self.hash(name) & wordMask
        while !words[slot].text.isEmpty {
            let text = words[slot].text
            if text.count == name.count {
                var same = 0
                while same < name.count,
                    text[same] == (traits.contains(.anyCase) ? name[same].lowercased : name[same])
                { same &+= 1 }
                if same == name.count { return words + slot }
            }
            slot = (slot &+ 1) & wordMask
        }
        return nil
    }
}

/// A copy that is never freed.
func lasting<Item>(_ items: [Item]) -> UnsafePointer<Item> {
    let copy = UnsafeMutablePointer<Item>.allocate(capacity: items.count)
    copy.initialize(from: items, count: items.count)
    return UnsafePointer(copy)
}

private func lasting(_ text: String) -> ByteSpan { ByteSpan(start: lasting(Bytes(text.utf8)), count: text.utf8.count) }
