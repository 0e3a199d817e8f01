import Support

/// Turns the body of a Hugo page into apus's Markdown.
struct HugoText {
    /// What the text needs from the rest of the site.
    struct Surroundings {
        var link: (_ reference: String, _ language: String?) -> String? = { _, _ in nil }
        var parameter: (_ name: String) -> String? = { _ in nil }
        /// The tag that stands for a shortcode of the site's own, and its arguments.
        var ownTag: (Shortcode) -> (name: String, arguments: [String])? = { _ in nil }
    }

    private(set) var text: String = ""
    private(set) var warnings: [Diagnostic] = []
    /// Whether the page must switch tags off, because it calls none and has text that looks like one.
    var mustDisableTags: Bool { hasTagLikeText && !callsTags }

    private let file: SourceFile
    private let codes: [Shortcode]
    private let code: HugoCode
    private let fenceLines: [Int: (range: Range<Int>, text: String)]
    private let surroundings: Surroundings
    private var callsTags: Bool = false
    private var hasTagLikeText: Bool = false
    private var escapesTagLikeText: Bool = false
    private var causes: Set<String> = []

    private static let depthLimit: Int = 16
    private static let marginLimit: Int = 40

    init(_ file: SourceFile, body: Range<Int>, surroundings: Surroundings = Surroundings()) {
        self.file = file
        self.surroundings = surroundings
        codes = Shortcode.all(in: file.bytes, range: body)
        code = HugoCode(in: file.bytes, range: body)
        fenceLines = Dictionary(code.fenceLines.map { ($0.range.lowerBound, $0) }) { first, _ in first }
        text = convert(body, codes: codes.indices, depth: 0, isCode: false)
        guard callsTags, hasTagLikeText else { return }
        escapesTagLikeText = true
        text = convert(body, codes: codes.indices, depth: 0, isCode: false)
    }

    private mutating func convert(_ range: Range<Int>, codes places: Range<Int>, depth: Int, isCode: Bool) -> String {
        var output = Bytes()
        var offset = range.lowerBound
        var place = places.lowerBound
        while place < places.upperBound {
            let shortcode = codes[place]
            copy(offset..<shortcode.range.lowerBound, isCode: isCode, to: &output)
            offset = shortcode.range.upperBound
            place += 1
            if case .escaped(let shown) = shortcode.role {
                let isPlain = isCode || code.contains(shortcode.range.lowerBound)
                output += (isPlain ? shown : shown.replacing("<", with: "&lt;").replacing("{%", with: "&#123;%")).utf8
            } else if let value = value(of: shortcode) {
                output += value.utf8
            } else if isCode || code.contains(shortcode.range.lowerBound) {
                warn("the shortcode '\(shortcode.name)' is inside code, and stays as typed", at: shortcode)
                output += file.bytes[shortcode.range]
            } else if depth >= Self.depthLimit {
                warn("shortcodes nest more than \(Self.depthLimit) deep, and only their text was kept", at: shortcode)
            } else if shortcode.role != .closing {
                var body: String? = nil
                if let closer = shortcode.closer {
                    let holdsCode = KnownShortcode.codeNames.contains(shortcode.name)
                    body = convert(
                        offset..<codes[closer].range.lowerBound, codes: place..<closer, depth: depth + 1,
                        isCode: holdsCode)
                    offset = codes[closer].range.upperBound
                    place = closer + 1
                }
                write(shortcode, body: body, before: file.bytes[offset..<range.upperBound], to: &output)
            }
        }
        copy(offset..<range.upperBound, isCode: isCode, to: &output)
        return String(decoding: output, as: UTF8.self)
    }

    private mutating func copy(_ range: Range<Int>, isCode: Bool, to output: inout Bytes) {
        var offset = range.lowerBound
        while offset < range.upperBound {
            if !isCode, let line = fenceLines[offset], line.range.upperBound <= range.upperBound {
                output += line.text.utf8
                offset = line.range.upperBound
                continue
            }
            let byte = file.bytes[offset]
            let isTagLike =
                byte == "{" && file.bytes[offset...].starts(with: "{%".utf8) && !isCode && !code.contains(offset)
            hasTagLikeText = hasTagLikeText || isTagLike
            if isTagLike, escapesTagLikeText { output += "&#123;".utf8 } else { output.append(byte) }
            offset += 1
        }
    }

    /// For the shortcodes that stand for plain text, even in code.
    private mutating func value(of shortcode: Shortcode) -> String? {
        guard let argument = shortcode.argument("path", at: 0) else { return nil }
        if shortcode.name == "param" { return surroundings.parameter(argument) }
        guard ["ref", "relref"].contains(shortcode.name) else { return nil }
        if let link = surroundings.link(argument, shortcode.argument("lang")) { return link }
        warn("'\(argument)' names no page", at: shortcode)
        return argument
    }

    private mutating func write(
        _ shortcode: Shortcode, body: String?, before rest: ArraySlice<UInt8>, to output: inout Bytes
    ) {
        let recent = Bytes(output.suffix(Self.marginLimit))
        let line = recent[(recent.lastIndex(of: UInt8(ascii: "\n")).map { $0 + 1 } ?? recent.startIndex)...]
        let indent = line.prefix { $0.isSpace || $0 == ">" }
        let margin = String(decoding: indent, as: UTF8.self)
        let inner = body?.pieces(separatedBy: "\n", keepingEmpty: true).map { $0.removing(prefix: margin) ?? $0 }
            .joined(separator: "\n")
        func indented(_ text: String) -> String.UTF8View { text.replacing("\n", with: "\n" + margin).utf8 }
        switch translation(of: shortcode, body: inner) {
        case .inline(let text), .tag(let text): output += indented(text)
        case .block(let text):
            let followsBlank = output.dropLast(line.count).suffix(2).allSatisfy(\.isSpace)
            let above = line.count > indent.count ? "\n\n" : followsBlank ? "" : "\n"
            let breaks = rest.prefix { $0.isSpace }.count { $0 == "\n" }
            output += indented(above + text + String(repeating: "\n", count: max(0, 2 - breaks)))
        }
    }

    private mutating func translation(of shortcode: Shortcode, body: String?) -> KnownShortcode {
        let known = KnownShortcode(shortcode, body: body)
        let isStandard = known != nil && KnownShortcode.standardNames.contains(shortcode.name)
        if !isStandard, let (name, arguments) = surroundings.ownTag(shortcode) {
            callsTags = true
            return .tag(
                "{% " + ([name] + arguments).joined(separator: " ") + " %}"
                    + (body.map { $0 + "{% end\(name) %}" } ?? ""))
        }
        if case .tag = known { callsTags = true }
        if let known { return known }
        warn("the shortcode '\(shortcode.name)' has no match in apus, so only its words were kept", at: shortcode)
        let words = (shortcode.positional + shortcode.named.map(\.value)).filter {
            !["", "true", "false"].contains($0)
        }
        let shown = words.joined(separator: " ").replacing("<", with: "&lt;").replacing("{%", with: "&#123;%")
        return .inline([shown.nonEmpty, body].compactMap { $0 }.joined(separator: " "))
    }

    private mutating func warn(_ message: String, at shortcode: Shortcode) {
        guard causes.insert(message).inserted else { return }
        warnings.append(.warning(message, at: file.location(shortcode.range)))
    }
}
