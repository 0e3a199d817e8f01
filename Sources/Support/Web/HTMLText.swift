import CLibXML

/// The text that HTML shows.
package enum HTMLText {
    /// The text without tags, comments, scripts or styles, with entities decoded and white space collapsed. Blocks are
    /// parted by a space. Reading stops soon after `limit` bytes of text.
    package static func plain(_ html: String, limit: Int = .max) -> String {
        html.withBytes { html in
            .building(capacity: min(html.count, limit)) { appendPlain(html, limit: limit, to: &$0) }
        }
    }

    package static func appendPlain(_ html: ByteSpan, limit: Int = .max, to text: inout TextBuffer) {
        let start = text.count
        var index = 0
        var owesSpace = false
        var hasTags = true
        while index < html.count, text.count - start < limit {
            let byte = html[index]
            if byte.isSpace {
                index += 1
                owesSpace = true
                continue
            }
            // Highlighted code is mostly these two, which need no parsing.
            if byte == "<", html.has("</span>", at: index) {
                index += 7
                continue
            }
            if byte == "<", html.has("<span class=\"", at: index), html.has("\">", at: index + 14) {
                index += 16
                continue
            }
            if byte == "<", html.has("<!--", at: index) {
                index = html.find("-->", from: index + 2).map { $0 + 3 } ?? html.count
                continue
            }
            if byte == "<", hasTags, html.peek(index + (html.peek(index + 1) == "/" ? 2 : 1)).isLetter {
                if let tag = HTMLTag(in: html, at: index) {
                    owesSpace = owesSpace || !isInline(tag, in: html)
                    index = tag.endOfRawText(in: html) ?? tag.range.upperBound
                    continue
                }
                hasTags = false
            }
            if owesSpace, text.count > start { text.append(" ") }
            owesSpace = false
            if byte == "&" {
                index = appendEntity(html, at: index, to: &text)
            } else {
                var end = index
                // Words with single spaces between them are copied in one piece.
                repeat {
                    end = html.skip(from: end + 1, while: isPlain)
                } while html.peek(end) == " " && isPlain(html.peek(end + 1)) && end - index < 256
                text.append(bytes: html.slice(index..<end))
                index = end
            }
        }
    }

    /// Decodes numeric references and the named ones of HTML 4; others stay as written.
    package static func decodingEntities(_ html: ByteSpan) -> String {
        guard html.contains(UInt8(ascii: "&")) else { return String(utf8: html) }
        return .building(capacity: html.count) { text in
            var index = 0
            while let ampersand = html.find(byte: UInt8(ascii: "&"), from: index) {
                text.append(bytes: html.slice(index..<ampersand))
                index = appendEntity(html, at: ampersand, to: &text)
            }
            text.append(bytes: html.slice(index..<html.count))
        }
    }

    private static func isPlain(_ byte: UInt8) -> Bool {
        // One test of a mask, where three comparisons would each be a branch.
        let others: UInt64 = (1 << 0x21 - 1) | 1 << UInt64(UInt8(ascii: "<")) | 1 << UInt64(UInt8(ascii: "&"))
        return others &>> UInt64(min(byte, 63)) & 1 == 0
    }

    private static func isInline(_ tag: HTMLTag, in html: ByteSpan) -> Bool {
        tag.name.count <= 8 && inlineElements.contains(packed(html.slice(tag.name)))
    }

    /// A short name as one number, in any letter case.
    private static func packed(_ name: ByteSpan) -> UInt64 { name.reduce(0) { $0 << 8 | UInt64($1.lowercased) } }

    private static let inlineElements: [UInt64] = [
        "a", "abbr", "b", "big", "cite", "code", "del", "em", "font", "i", "ins", "kbd", "mark", "q", "s", "samp",
        "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr",
    ].map { $0.withBytes(packed) }

    private static func appendEntity(_ html: ByteSpan, at start: Int, to text: inout TextBuffer) -> Int {
        if html.has("&quot;", at: start) {
            text.append("\"")
            return start + 6
        }
        let end = html.slice(0..<min(html.count, start + 12)).skip(from: start + 1) { $0.isAlphanumeric || $0 == "#" }
        guard html.peek(end) == ";", let scalar = entity(String(utf8: html.slice((start + 1)..<end))) else {
            text.append("&")
            return start + 1
        }
        text.append(scalar: scalar)
        return end + 1
    }

    private static func entity(_ name: String) -> Unicode.Scalar? {
        guard name.utf8.first == UInt8(ascii: "#") else { return namedEntity(name) }
        let digits = name.lowercased().dropFirst()
        let number = digits.first == "x" ? UInt32(digits.dropFirst(), radix: 16) : UInt32(digits)
        return number.flatMap { $0 < 0x20 ? " " : Unicode.Scalar($0) }
    }

    private static func namedEntity(_ name: String) -> Unicode.Scalar? {
        switch name {
        // Escaped text is full of the first three, and libxml2 searches its table from end to end.
        case "amp": "&"
        case "lt": "<"
        case "gt": ">"
        // HTML 4 lacks this one.
        case "apos": "'"
        default: htmlEntityLookup(name).flatMap { Unicode.Scalar($0.pointee.value) }
        }
    }
}
