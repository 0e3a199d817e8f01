import Support

package struct RenderedMarkdown: Sendable {
    package let html: String
    /// Balanced HTML before the first `<!-- more -->` outside code.
    package let excerpt: String?
    package let headings: [Heading]
    package let usesMath: Bool
    package let diagnostics: [Diagnostic]
}

/// Renders one document. Renderers on different threads share nothing.
///
/// The scanners turn the text into a draft, in which placeholders stand for what cmark-gfm must not see. Tags are
/// expanded, cmark-gfm parses the draft, and `HTMLWriter` writes the tree with the placeholders filled in.
package final class MarkdownRenderer {
    package let file: SourceFile
    package let options: MarkdownOptions
    let hooks: any MarkdownHooks
    var outline: Outline = Outline()
    var usesMath: Bool = false

    private var footnotes = Footnotes()
    private var links = LinkDefinitions()
    private var diagnostics: [Diagnostic] = []
    /// For each tag being expanded, the number of `>` marks before its lines.
    private var openTagQuotes: [Int] = []
    private var tagBytes = 0

    package init(file: SourceFile, options: MarkdownOptions, hooks: (any MarkdownHooks)?) {
        self.file = file
        self.options = options
        self.hooks = hooks ?? PlainHooks()
    }

    /// Renders the Markdown in a range of `file.bytes`. Text past a limit gives an error, and is shown as typed.
    package func render(_ range: Range<Int>) -> RenderedMarkdown {
        var output = TextBuffer(capacity: 2 * range.count + 256)
        writeMarkdown(range, margin: Margin(), isNested: false, to: &output)
        return finish(&output)
    }

    /// Renders the body of an HTML post: tags, addresses and the excerpt marker, but no Markdown.
    package func renderHTML(_ range: Range<Int>) -> RenderedMarkdown {
        var output = TextBuffer(capacity: range.count + 256)
        withLimits(on: range, to: &output) { file, range, output throws(LimitExceeded) in
            var options = options
            options.math = false
            var draft = Draft(range, of: file, options: options)
            draft.regions = [Draft.Region(kind: .html, range: range, quotes: 0)]
            draft = try resolvingInlines(in: draft)
            draft.withEditedText { text, map in
                let writer = PieceWriter(draft: draft, edited: text, map: map, renderer: self)
                writer.writeHTML(text, to: &output, place: map.fileOffset(of:))
            }
        }
        return finish(&output)
    }

    /// For `expand`: a tag's body, or a part of it, as Markdown. It shares the post's heading ids, notes and links.
    package func fragment(_ range: Range<Int>) -> String {
        .building(capacity: 2 * range.count) {
            writeMarkdown(range, margin: margin(of: range), isNested: true, to: &$0)
        }
    }

    /// For `expand`: a tag's body as text, without the indentation and quote marks that its lines share, and
    /// without the rest of the lines that its markers stand on when that is blank.
    package func text(of range: Range<Int>) -> String {
        let range = range.clamped(to: file.bytes.indices)
        let text = file.bytes.withUnsafeBufferPointer { margin(of: range).removed(from: range, in: $0) }
        return text.withBytes { text in
            let start = text.endsLine(0) ? min(text.count, text.endOfLine(from: 0) + 1) : 0
            let lastLine = text.lastIndex { $0 == "\n" }.map { $0 + 1 } ?? 0
            return String(utf8: text.slice(start..<max(start, text.endsLine(lastLine) ? lastLine : text.count)))
        }
    }

    /// For `expand`: counts bytes that a tag has read from elsewhere toward the limit on what tags expand to.
    package func countIncluded(bytes: Int) { tagBytes += bytes }

    private func margin(of range: Range<Int>) -> Margin {
        file.bytes.withUnsafeBufferPointer {
            Margin.shared(by: range.clamped(to: $0.indices), in: $0, quotes: openTagQuotes.last ?? 0)
        }
    }

    private func writeMarkdown(_ range: Range<Int>, margin: Margin, isNested: Bool, to output: inout TextBuffer) {
        withLimits(on: range, to: &output) { file, range, output throws(LimitExceeded) in
            guard openTagQuotes.count <= MarkdownLimits.tagNesting else { throw .tagNesting(at: range.lowerBound) }
            var blocks = BlockScanner(Draft(range, of: file, options: options), margin: margin)
            try blocks.scan()
            footnotes.add(blocks.notes)
            links.add(blocks.links)
            try links.supply(&blocks.draft, from: file, isNested: isNested)
            let draft = try resolvingInlines(in: blocks.draft)
            draft.withEditedText { text, map in
                SyntaxTree.parse(text, options: options) { root in
                    var writer = HTMLWriter(PieceWriter(draft: draft, edited: text, map: map, renderer: self))
                    writer.write(root, to: &output)
                }
            }
        }
    }

    private func withLimits(
        on range: Range<Int>, to output: inout TextBuffer,
        _ write: (ByteSpan, Range<Int>, inout TextBuffer) throws(LimitExceeded) -> Void
    ) {
        let range = range.clamped(to: file.bytes.indices)
        file.bytes.withUnsafeBufferPointer { bytes in
            do throws(LimitExceeded) {
                try write(bytes, range, &output)
            } catch {
                diagnostics.append(.error(error.message, at: file.location(at: error.offset), help: error.help))
                output.append("<pre>")
                output.append(escaping: bytes.slice(range))
                output.append("</pre>\n")
            }
        }
    }

    private func finish(_ output: inout TextBuffer) -> RenderedMarkdown {
        // A note may refer to further notes, so the list grows while it is rendered.
        var notes: [String] = []
        while let note = footnotes.definition(numbered: notes.count + 1) {
            notes.append(.building { writeMarkdown(note.body, margin: note.margin, isNested: true, to: &$0) })
        }
        tagBytes = 0
        let excerpt = options.excerptMarker ? Excerpt.take(from: &output) : nil
        if !notes.isEmpty { footnotes.write(notes, to: &output) }
        defer { (outline, usesMath, footnotes, links, diagnostics) = (Outline(), false, Footnotes(), .init(), []) }
        return RenderedMarkdown(
            html: output.string, excerpt: excerpt, headings: outline.headings, usesMath: usesMath,
            diagnostics: diagnostics)
    }

    /// Scans the draft's regions, then expands its tags and numbers its notes in the order of the text.
    private func resolvingInlines(in draft: Draft) throws(LimitExceeded) -> Draft {
        var inlines = InlineScanner(draft)
        try inlines.scan()
        let (calls, ends) = (inlines.calls, Self.endTags(in: inlines.calls))
        var draft = inlines.draft
        var expandedEnd = 0
        for (index, call) in calls.enumerated() {
            switch call {
            case .note(let range) where range.lowerBound >= expandedEnd:
                if let html = footnotes.reference(to: draft.text.slice(range)) {
                    draft.protect(range, as: .inline(html))
                }
            case .tag(let tag, let opaqueEnd, let startsLine, let region) where tag.range.lowerBound >= expandedEnd:
                guard !ends.used.contains(index) else { continue }
                let end = opaqueEnd ?? ends.ofStart[index]
                expandedEnd = expand(tag, end: end, startsLine: startsLine, region: region, in: &draft)
                guard tagBytes <= MarkdownLimits.tagBytes else { throw .tagBytes(at: tag.range.lowerBound) }
            default: break
            }
        }
        return draft
    }

    /// Pairs each end tag with the nearest open tag of its name, and forgets tags opened since, so none cross.
    private static func endTags(in calls: [InlineScanner.Call]) -> (ofStart: [Int: TagMarker], used: Set<Int>) {
        var (ofStart, used): ([Int: TagMarker], Set<Int>) = ([:], [])
        var open: [(name: String, index: Int)] = []
        var openCount: [String: Int] = [:]
        for case (let index, .tag(let tag, nil, _, _)) in calls.enumerated() {
            guard let name = tag.name.removing(prefix: "end"), openCount[name, default: 0] > 0 else {
                open.append((tag.name, index))
                openCount[tag.name, default: 0] += 1
                continue
            }
            while let start = open.popLast() {
                openCount[start.name, default: 0] -= 1
                guard start.name == name else { continue }
                ofStart[start.index] = tag
                used.insert(index)
                break
            }
        }
        return (ofStart, used)
    }

    /// Puts a tag's output in the draft, and returns the end of the text that it stands for.
    private func expand(
        _ tag: TagMarker, end: TagMarker?, startsLine: Bool, region: Draft.Region, in draft: inout Draft
    ) -> Int {
        let whole = tag.range.lowerBound..<(end ?? tag).range.upperBound
        let arguments = Margin(quotes: region.quotes).removed(from: tag.arguments, in: draft.text).trimmed
        let call = TagCall(
            name: tag.name, arguments: arguments.withBytes(TagCall.split), rawArguments: arguments,
            body: end.map { tag.range.upperBound..<$0.range.lowerBound }, location: file.location(tag.range),
            standsAlone: startsLine && draft.text.endsLine(whole.upperBound))
        openTagQuotes.append(region.quotes)
        defer { openTagQuotes.removeLast() }
        let bytesBefore = tagBytes
        let output = hooks.expand(call, using: self)
        // What nested tags gave, or what this one read, is mostly in its output, and counts only once.
        tagBytes = max(tagBytes, bytesBefore + output.byteCount)
        switch output {
        case .block(let html): draft.protect(whole, as: .block(html), isOwnBlock: call.standsAlone)
        case .inline(let html): draft.protect(whole, as: .inline(html))
        case .text(let text): draft.protect(whole, as: .text(text))
        case .unknown:
            if let end {
                draft.remove(tag.range)
                draft.remove(end.range)
            } else {
                draft.protect(tag.range, as: .literal)
            }
            return tag.range.upperBound
        }
        return whole.upperBound
    }
}

extension TagOutput {
    fileprivate var byteCount: Int {
        switch self {
        case .block(let text), .inline(let text), .text(let text): text.utf8.count
        case .unknown: 0
        }
    }
}
