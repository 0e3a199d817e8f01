import Support

extension ByteSpan {
    /// The end of the comment whose text starts at `start`. A `%%` in a code span or a fence closes nothing.
    func endOfPercentComment(from start: Int, budget: inout SearchBudget) -> Int? {
        var index = start
        var lineEnd = 0
        while index < count {
            if has("%%", at: index) { return index + 2 }
            guard self[index] == "`" else {
                index += 1
                continue
            }
            if lineEnd < index { lineEnd = endOfLine(from: index) }
            let run = endOfRun(at: index)
            let scope = run - index >= 3 ? self : slice(0..<lineEnd)
            index = scope.endOfCodeSpan(at: index, budget: &budget) ?? run
        }
        budget.spend(count - start)
        return nil
    }
}

extension BlockScanner {
    /// Extends a paragraph's line over the comments that open on it, so that nothing in them starts or ends a block.
    mutating func passPercentComments(from start: Int) {
        var index = start
        while let opened = line.endOfPercentComment(from: index, budget: &draft.budget) {
            let isEscaped = line.peek(opened - 3) == "\\"
            guard !isEscaped, let end = draft.text.endOfPercentComment(from: opened, budget: &draft.budget) else {
                return
            }
            if end > line.count { line = draft.text.slice(0..<draft.text.endOfLine(from: end)) }
            index = end
        }
    }
}
