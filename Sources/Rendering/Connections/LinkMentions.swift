import Support

/// What in a source file looks like a link, found without parsing it. It finds too much, such as links in code, so
/// only the rendered body can confirm one.
struct LinkMentions {
    private(set) var addresses: Set<String> = []
    private(set) var wikiNames: Set<String> = []
    /// What `post_link` and `post_path` may name.
    private(set) var postNames: Set<String> = []

    /// Bounds the reading at each mark, so that a file of nothing but marks takes linear time.
    private static let longestMention: Int = 1024

    /// `origin` is the site's scheme and host, by which an address in running text is known.
    init(in text: ByteSpan, origin: String) {
        Self.forEach("](", in: text) { addDestination(at: $0) }
        Self.forEach("]:", in: text) { addDestination(at: $0) }
        Self.forEach("href", in: text) { addAttribute(at: $0) }
        Self.forEach("HREF", in: text) { addAttribute(at: $0) }
        Self.forEach("[[", in: text) { addWikiName(at: $0) }
        Self.forEach("{%", in: text) { addTagArguments(at: $0) }
        let start = Bytes((origin + "/").utf8)
        var index = 0
        while !origin.isEmpty, let found = text.find(bytes: start, from: index) {
            addBareAddress(at: Self.window(of: text, from: found))
            index = found + start.count
        }
    }

    /// Gives `read` what follows each `mark`.
    private static func forEach(_ mark: StaticString, in text: ByteSpan, read: (ByteSpan) -> Void) {
        var index = 0
        while let found = text.find(mark, from: index) {
            index = found + mark.utf8CodeUnitCount
            read(window(of: text, from: index))
        }
    }

    private static func window(of text: ByteSpan, from start: Int) -> ByteSpan {
        text.slice(start..<min(text.count, start + longestMention))
    }

    private mutating func add(address bytes: ByteSpan) {
        // Addresses in full are either another site's, or found by the origin.
        guard !bytes.isEmpty, !bytes.has("http://", at: 0), !bytes.has("https://", at: 0) else { return }
        let address = HTMLText.decodingEntities(bytes)
        addresses.insert(address)
        if bytes.contains(UInt8(ascii: "\\")) { addresses.insert(String(utf8: address.utf8.filter { $0 != "\\" })) }
    }

    /// A destination may stand in angle brackets, hold pairs of round ones, and have spaces or a title.
    private mutating func addDestination(at text: ByteSpan) {
        let start = text.skip(from: 0) { $0.isSpace }
        guard !text.has("http://", at: start), !text.has("https://", at: start) else { return }
        if text.peek(start) == "<" {
            return add(address: text.slice((start + 1)..<text.skip(from: start + 1) { $0 != ">" && $0 != "\n" }))
        }
        var depth = 0
        let end = text.skip(from: start) { byte in
            if byte == "(" { depth += 1 } else if byte == ")" { depth -= 1 }
            return depth >= 0 && byte != "\n" && byte != "\r"
        }
        let whole = text.slice(start..<end)
        add(address: whole.slice(0..<whole.skip(from: 0) { !$0.isSpace }))
        add(address: whole.slice(0..<(whole.find(" \"") ?? whole.count)))
    }

    private mutating func addAttribute(at text: ByteSpan) {
        let equals = text.skip(from: 0) { $0.isSpace }
        guard text.peek(equals) == "=" else { return }
        let start = text.skip(from: equals + 1) { $0.isSpace }
        let quote = text.peek(start)
        if quote == "\"" || quote == "'" {
            add(address: text.slice((start + 1)..<text.skip(from: start + 1) { $0 != quote }))
        } else {
            add(address: text.slice(start..<text.skip(from: start) { !$0.isSpace && $0 != ">" }))
        }
    }

    private mutating func addWikiName(at text: ByteSpan) {
        let end = text.skip(from: 0) { $0 != "]" && $0 != "[" && $0 != "|" && $0 != "#" && $0 != "\n" }
        let name = String(utf8: text.slice(0..<end))
        if let target = (name.removing(suffix: "\\") ?? name).trimmed.nonEmpty { wikiNames.insert(target) }
    }

    /// Buttons and cards take an address among their arguments.
    private mutating func addTagArguments(at text: ByteSpan) {
        guard let end = text.find("%}") else { return }
        let call = text.slice(0..<end)
        let isSeparator = { (byte: UInt8) in byte.isSpace || byte == "," || byte == "\"" || byte == "'" }
        for word in call.split(whereSeparator: isSeparator) where word.contains(where: { $0 == "/" || $0 == "." }) {
            add(address: ByteSpan(rebasing: word))
        }
        guard let tag = call.find("post_link") ?? call.find("post_path") else { return }
        let start = call.skip(from: tag + "post_link".utf8.count) { $0.isSpace }
        let quote = call.peek(start)
        let isQuoted = quote == "\"" || quote == "'"
        let range =
            isQuoted
            ? (start + 1)..<call.skip(from: start + 1) { $0 != quote } : start..<call.skip(from: start) { !$0.isSpace }
        let name = String(utf8: call.slice(range)).composed
        let withoutFragment = String(utf8: name.utf8.prefix { $0 != "#" })
        postNames.formUnion([name, withoutFragment.removing(suffix: ".md") ?? withoutFragment])
    }

    /// In running text, an address may end at a bracket, at punctuation or at the first Chinese character.
    private mutating func addBareAddress(at text: ByteSpan) {
        let word = text.slice(0..<text.skip(from: 0) { !$0.isSpace && $0 != "\"" && $0 != "<" && $0 != ">" })
        let ends = [
            word.count, word.skip(from: 0) { $0 < 0x80 }, word.skip(from: 0) { !")]',".utf8.contains($0) },
            word.lastIndex { $0.isAlphanumeric || $0 == "/" }.map { $0 + 1 } ?? 0,
            word.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0,
        ]
        // The last reading of an address such as `/tea/green.html` is only its folder, which confirming discards.
        for end in Set(ends) { addresses.insert(HTMLText.decodingEntities(word.slice(0..<end))) }
    }
}
