import Support

extension MarkdownRenderer {
    /// Scans the draft's regions, then expands its tags and numbers its notes in the order of the text.
    func resolvingInlines(in draft: Draft) throws(LimitExceeded) -> Draft {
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
}
