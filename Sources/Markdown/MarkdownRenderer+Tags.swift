import Support

extension MarkdownRenderer {
    /// Pairs each end tag with the nearest open tag of its name, and forgets tags opened since, so none cross.
    static func endTags(in calls: [InlineScanner.Call]) -> (ofStart: [Int: TagMarker], used: Set<Int>) {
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
    func expand(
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
