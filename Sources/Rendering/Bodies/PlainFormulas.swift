import Support

/// Puts plain text in place of formulas, for summaries, where nothing typesets them.
enum PlainFormulas {
    /// In a summary, a formula of more characters than this would crowd out the words.
    private static let briefLength: Int = 48
    private static let delimiters: [(open: StaticString, close: StaticString)] = [
        ("$$", "$$"), ("\\(", "\\)"), ("\\[", "\\]"),
    ]

    /// Nil if the rendered Markdown has no formula. A long or many-lined one becomes an ellipsis.
    static func replacing(inHTML html: ByteSpan) -> String? {
        guard html.find(" class=\"math") != nil else { return nil }
        return .building(capacity: html.count) { output in
            var written = 0
            var index = 0
            while let mark = html.find(" class=\"math", from: index), let tagEnd = html.find(">", from: mark) {
                let start = tagEnd + 1
                index = html.find("<", from: start) ?? html.count
                let isFormula = index - start >= 4 && (html.has("\\(", at: start) || html.has("\\[", at: start))
                guard isFormula else { continue }
                let tex = HTMLText.decodingEntities(html.slice((start + 2)..<(index - 2)))
                output.append(bytes: html.slice(written..<start))
                output.append(escaping: text(of: tex))
                written = index
            }
            output.append(bytes: html.slice(written..<html.count))
        }
    }

    /// The same for a line that is not rendered, such as a description. Prices keep their dollar signs.
    static func replacing(inText line: String) -> String {
        line.withBytes { bytes in
            guard bytes.contains(where: { $0 == "$" || $0 == "\\" }) else { return line }
            return .building(capacity: bytes.count) { output in
                var index = 0
                while index < bytes.count {
                    if let (tex, end) = formula(in: bytes, at: index) {
                        output.append(text: text(of: String(utf8: bytes[tex])))
                        index = end
                    } else {
                        output.append(byte: bytes[index])
                        index += 1
                    }
                }
            }
        }
    }

    private static func formula(in whole: ByteSpan, at start: Int) -> (tex: Range<Int>, end: Int)? {
        guard whole[start] == "$" || whole[start] == "\\" else { return nil }
        // The search is short, so that a line of unclosed formulas costs no more than its length.
        let line = whole.slice(0..<min(whole.count, start + 1000))
        for (open, close) in delimiters where line.has(open, at: start) {
            return line.find(close, from: start + 2).map { ((start + 2)..<$0, $0 + 2) }
        }
        let isEscaped = start > 0 && line[start - 1] == "\\"
        guard line[start] == "$", !isEscaped, let end = line.find("$", from: start + 1) else { return nil }
        let hugsItsText = !line[start + 1].isSpace && !line[end - 1].isSpace
        return hugsItsText && !line.peek(end + 1).isAlphanumeric ? ((start + 1)..<end, end + 1) : nil
    }

    private static func text(of tex: String) -> String {
        let formula = FormulaText(tex: tex)
        let isTooMuch = formula.hasRows || formula.text.count > briefLength
        return isTooMuch ? "[…]" : formula.text
    }
}
