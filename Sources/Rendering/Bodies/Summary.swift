import Support

/// The opening paragraphs of a body as plain text, never cut inside a character.
enum Summary {
    /// About how many columns it may take.
    private static let length: Int = 240

    static func text(of html: String) -> String {
        let whole = opening(of: html)
        guard let cut = whole.withBytes(placeToCut) else { return whole }
        return (cut > length / 2 ? String(utf8: whole.utf8.prefix(cut)) : String(whole.prefix(length / 2))) + "…"
    }

    private static func opening(of html: String) -> String {
        var text = TextBuffer()
        html.withBytes { bytes in
            var index = 0
            while text.count < length * 2, let open = bytes.find("<p>", from: index) {
                let close = bytes.find("</p>", from: open) ?? bytes.count
                if let last = text.last, last != " " { text.append(" ") }
                appendPlain(bytes.slice(open..<close), to: &text)
                index = close
            }
            if text.isEmpty { appendPlain(bytes, to: &text) }
        }
        return text.string.trimmed
    }

    private static func appendPlain(_ html: ByteSpan, to text: inout TextBuffer) {
        guard let replaced = PlainFormulas.replacing(inHTML: html) else {
            return HTMLText.appendPlain(html, limit: length * 2, to: &text)
        }
        replaced.withBytes { HTMLText.appendPlain($0, limit: length * 2, to: &text) }
    }

    /// Nil if all of the text fits.
    private static func placeToCut(_ text: ByteSpan) -> Int? {
        var index = 0
        var width = 0
        var boundary = 0
        while index < text.count, width < length {
            let (scalar, size) = text.scalar(at: index)
            let isVoicingMark = (0x3099...0x309A).contains(scalar.value)
            // Only before a space or a Han character is a cut sure to split neither a word nor an emoji.
            if scalar == " " || scalar.isCJK && !isVoicingMark { boundary = index }
            index += size
            width += size > 2 ? 2 : 1
        }
        return index < text.count ? boundary : nil
    }
}
