import Support

/// Finds the inline syntax that cmark-gfm does not know, or would misread, in the regions outside code.
struct InlineScanner {
    /// Something whose meaning depends on the rest of the post.
    enum Call {
        /// `opaqueEnd` is the end tag of a body that was not searched for other tags.
        case tag(TagMarker, opaqueEnd: TagMarker?, startsLine: Bool, region: Draft.Region)
        case note(Range<Int>)
    }

    var draft: Draft
    private(set) var calls: [Call] = []

    private var region = Draft.Region(kind: .html, range: 0..<0, quotes: 0)
    /// The text up to the end of the region.
    private var text: ByteSpan
    /// Where scanning goes on. It passes the region's end when an element or tag does.
    private var index = 0
    /// Before this place only tags count: it is the end of an HTML tag, a script or a link's destination.
    private var plainEnd = 0
    /// Before this place tags are text: it is the end of `{% raw %}`.
    private var rawEnd = 0
    /// The end of the last bare address.
    private var addressEnd = 0
    /// For each open `[`, whether it starts an image.
    private var brackets: [Bool] = []
    /// A bit for each kind and length of emphasis that seems to be open.
    private var openEmphasis = 0
    private var openQuote: Int?

    init(_ draft: Draft) {
        self.draft = draft
        text = draft.text
    }

    mutating func scan() throws(LimitExceeded) {
        for region in draft.regions {
            self.region = region
            text = draft.text.slice(0..<region.range.upperBound)
            index = max(index, region.range.lowerBound)
            (openEmphasis, openQuote) = (0, nil)
            brackets.removeAll(keepingCapacity: true)
            while true {
                index = text.skip(from: index) { !Self.mayStartSyntax($0) }
                guard index < text.count else { break }
                index = read(at: index) ?? index + 1
                guard draft.budget.isLeft else { throw .unclosed(at: index - 1) }
                guard draft.pieces.count + calls.count <= MarkdownLimits.marks else { throw .marks(at: index - 1) }
            }
        }
    }

    @inline(__always)
    private static func mayStartSyntax(_ byte: UInt8) -> Bool {
        // The bits are `"$*.:<` and ``[\]`{~``.
        let low: UInt64 = 1 << 0x22 | 1 << 0x24 | 1 << 0x2A | 1 << 0x2E | 1 << 0x3A | 1 << 0x3C
        let high: UInt64 = 1 << 0x1B | 1 << 0x1C | 1 << 0x1D | 1 << 0x20 | 1 << 0x3B | 1 << 0x3E
        return byte < 0x80 && (byte < 0x40 ? low : high) &>> UInt64(byte) & 1 != 0
    }

    /// Reads what starts at `start`, and returns its end if that is more than a byte away.
    private mutating func read(at start: Int) -> Int? {
        let byte = text[start]
        if byte == "{" { return readTag(at: start) }
        guard start >= plainEnd else { return nil }
        switch byte {
        case "<": return readHTML(at: start)
        case "$": return start < addressEnd ? nil : readFormula(at: start) ?? text.endOfRun(at: start)
        case "\\": return readFormula(at: start) ?? (region.kind == .html ? nil : min(start + 2, text.count))
        case _ where region.kind == .html: return nil
        case "`": return text.endOfCodeSpan(at: start, budget: &draft.budget) ?? text.endOfRun(at: start)
        case "*", "~": return readEmphasis(at: start)
        case "[": return readOpeningBracket(at: start)
        case "]": readDestination(after: start)
        case "\"": readQuote(at: start)
        case ":" where text.has("//", at: start + 1) && text.peek(start - 1).isLetter: readAddress(host: start + 3)
        case "." where text.has("www", at: start - 3): readAddress(host: start + 1)
        default: break
        }
        return nil
    }

    /// Whether only the marks of its containers stand before `start` on its line.
    private func startsLine(_ start: Int) -> Bool {
        guard region.kind != .line else { return false }
        var first = start
        while first > region.range.lowerBound, text[first - 1].isBlank || region.quotes > 0 && text[first - 1] == ">" {
            first -= 1
        }
        return first == region.range.lowerBound || text[first - 1] == "\n"
    }

    private func standsAlone(_ range: Range<Int>) -> Bool {
        startsLine(range.lowerBound) && draft.text.endsLine(range.upperBound)
    }

    private mutating func readTag(at start: Int) -> Int? {
        guard draft.options.tags, start >= rawEnd, let tag = TagMarker(in: text, at: start) else { return nil }
        let end = tag.isOpaque ? tag.opaqueEnd(in: draft.text, budget: &draft.budget) : nil
        guard tag.isRaw, let end else {
            calls.append(.tag(tag, opaqueEnd: end, startsLine: startsLine(start), region: region))
            return (end ?? tag).range.upperBound
        }
        let (body, whole) = (tag.range.upperBound..<end.range.lowerBound, start..<end.range.upperBound)
        if start >= plainEnd, TagMarker.isVerbatim(draft.text.slice(body)) {
            let html = Margin(quotes: region.quotes).removed(from: body, in: draft.text)
            let isBlock = standsAlone(whole) && html.trimmed.utf8.first == 0x3C
            draft.protect(whole, as: .verbatim(isBlock ? html.trimmed : html), isOwnBlock: isBlock)
            return whole.upperBound
        }
        draft.remove(tag.range)
        draft.remove(end.range)
        rawEnd = whole.upperBound
        return tag.range.upperBound
    }

    private mutating func readFormula(at start: Int) -> Int? {
        guard draft.options.math, let formula = Formula(in: text, at: start, budget: &draft.budget) else { return nil }
        let isBlock = formula.isDisplay && standsAlone(formula.range)
        // An environment in the middle of a sentence is more likely talk about TeX.
        guard isBlock || formula.tex != formula.range else { return nil }
        var tex = Margin(quotes: region.quotes).removed(from: formula.tex, in: text)
        if region.kind == .html { tex = tex.withBytes(HTMLText.decodingEntities) }
        if draft.options.escapedMathUnderscores { tex = Formula.unescapingUnderscores(tex) }
        draft.protect(formula.range, as: .math(tex, isDisplay: formula.isDisplay), isOwnBlock: isBlock)
        return formula.range.upperBound
    }

    private mutating func readHTML(at start: Int) -> Int? {
        if draft.options.excerptMarker, let end = text.endOfExcerptMarker(at: start) {
            let isAlone = standsAlone(start..<end)
            draft.protect(start..<end, as: .inline(Excerpt.marker), isOwnBlock: isAlone)
            return end
        }
        if text.has("<!--", at: start) { return charge(text.find("-->", from: start + 2), from: start, in: text) }
        guard text.peek(start + 1).isLetter, let end = endOfHTMLTag(at: start) else { return nil }
        plainEnd = end
        func opens(_ name: StaticString) -> Bool {
            let next = text.peek(start + 1 + name.utf8CodeUnitCount)
            return text.has(anyCase: name, at: start + 1) && (next == ">" || next.isSpace)
        }
        if opens("code") { return charge(text.find(anyCaseTag: "</code", from: end), from: end, in: text) }
        // In a sentence, these are more likely the name of an element than the start of one.
        let scope = region.kind == .html ? draft.text : text
        if opens("pre") { return charge(scope.find(anyCaseTag: "</pre", from: end), from: end, in: scope) }
        let closing: StaticString? =
            opens("script") ? "</script" : opens("style") ? "</style" : opens("textarea") ? "</textarea" : nil
        if let closing { plainEnd = charge(scope.find(anyCaseTag: closing, from: end), from: end, in: scope) ?? end }
        return nil
    }

    /// Passes on the result of a search from `start`, and counts it against the budget if it failed.
    private mutating func charge(_ found: Int?, from start: Int, in scope: ByteSpan) -> Int? {
        if found == nil { draft.budget.spend(scope.count - start) }
        return found
    }

    /// The end of the HTML tag or `<address>` at `start`, which may hold `{% %}` tags with quotes of their own.
    private mutating func endOfHTMLTag(at start: Int) -> Int? {
        var (index, quote) = (start + 1, UInt8?.none)
        while index < text.count {
            let byte = text[index]
            if byte == "{", let tag = TagMarker(in: text, at: index) {
                index = tag.range.upperBound - 1
            } else if quote != nil {
                if byte == quote { quote = nil }
            } else if byte == ">" {
                return index + 1
            } else if byte == "\"" || byte == "'", text[index - 1] == "=" || text.has("= ", at: index - 2) {
                quote = byte
            } else if byte == "<" || byte == "$" || byte == "`" || byte == "*" || byte == "\\" {
                break
            }
            index += 1
        }
        draft.budget.spend(4 * (index - start))
        return nil
    }

    private mutating func readOpeningBracket(at start: Int) -> Int? {
        if draft.options.footnotes, let end = text.endOfNoteLabel(at: start), !text.has("(", at: end) {
            calls.append(.note(start..<end))
        } else if startsLine(start), let close = text.endOfLinkLabel(at: start), text.peek(close + 1) == ":",
            let definition = LinkDefinition(in: text.slice(0..<text.endOfLine(from: start)), at: start)
        {
            plainEnd = definition.range.upperBound
            return nil
        }
        brackets.append(text.peek(start - 1) == "!")
        return nil
    }

    private mutating func readDestination(after bracket: Int) {
        guard let isImage = brackets.popLast(), text.peek(bracket + 1) == "(" else { return }
        guard let destination = LinkDestination(in: text, at: bracket + 2, budget: &draft.budget) else { return }
        let spaces = destination.spaces
        if !spaces.isEmpty {
            guard draft.options.spacesInImagePaths, isImage || destination.looksLikeFile(in: text) else { return }
            for space in spaces { draft.protect(space..<(space + 1), as: .literal) }
        }
        if isImage, draft.options.spacesInImagePaths, let size = destination.size { draft.remove(size) }
        plainEnd = destination.end
    }

    /// CommonMark wants a space or punctuation outside emphasis that starts or ends with punctuation. Chinese has no
    /// spaces, so a joiner goes between the stars and the punctuation.
    private mutating func readEmphasis(at start: Int) -> Int {
        let end = text.endOfRun(at: start)
        guard start >= addressEnd || end >= addressEnd else { return end }
        let before = start > region.range.lowerBound ? Neighbour(in: text, before: start) : .space
        let after = Neighbour(in: text, at: end)
        if text[start] == "~", end - start == 1 {
            if draft.options.numberRanges, text.peek(start - 1).isDigit, text.peek(end).isDigit {
                draft.protect(start..<end, as: .literal)
            }
            return end
        }
        guard draft.options.cjkEmphasis, end - start <= 3 else { return end }
        // Three stars are one and two together, and so are their bits.
        let bits = text[start] == "~" ? 4 : end - start
        let touchesCJK = before.isCJK || after.isCJK
        if openEmphasis & bits == bits, !before.isSpace {
            openEmphasis &= ~bits
            if touchesCJK, before.isPunctuation, after.isLetter { draft.protect(start..<start, as: .joiner) }
        } else if !after.isSpace {
            openEmphasis |= bits
            if touchesCJK, after.isPunctuation, before.isLetter { draft.protect(end..<end, as: .joiner) }
        }
        return end
    }

    /// cmark-gfm opens a quote only after a space, so it would turn both marks of `说"好"` the same way.
    private mutating func readQuote(at start: Int) {
        guard draft.options.smartPunctuation else { return }
        guard let open = openQuote else {
            if !text.peek(start - 1).isDigit { openQuote = start }
            return
        }
        openQuote = nil
        guard open > region.range.lowerBound, Neighbour(in: text, before: open).isCJK else { return }
        draft.protect(open..<(open + 1), as: .text("“"))
        draft.protect(start..<(start + 1), as: .text("”"))
    }

    /// Ends a bare address at CJK punctuation, or at CJK text straight after its host.
    private mutating func readAddress(host: Int) {
        guard host > addressEnd, draft.options.autolinks else { return }
        var (index, inHost) = (host, true)
        while index < text.count, !text[index].isSpace, text[index] != "<", text[index] != "]" {
            if text[index] >= 0xE2, draft.options.cjkAutolinks {
                let next = Neighbour(in: text, at: index)
                if next.isCJK && (!next.isLetter || inHost && text[index - 1].isAlphanumeric) {
                    draft.protect(index..<index, as: .addressEnd)
                    break
                }
            }
            inHost = inHost && text[index] != "/" && text[index] != "?" && text[index] != "#"
            index += 1
        }
        addressEnd = index
    }
}
