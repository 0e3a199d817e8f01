import Support

/// The spaces that Chinese input methods and pasted web pages leave, which Markdown takes for letters.
extension ByteSpan {
    /// The bytes of the full-width or no-break space at `index`, or 0.
    func lengthOfWideSpace(at index: Int) -> Int { has("\u{3000}", at: index) ? 3 : has("\u{A0}", at: index) ? 2 : 0 }

    /// The first place at or after `start` that holds something visible, or the end.
    func skipAnySpace(from start: Int) -> Int {
        var index = start
        while index < count, case (let scalar, let length) = scalar(at: index), Self.isAnySpace(scalar) {
            index += length
        }
        return index
    }

    /// The end of the last visible thing in `range`, or its start.
    func endBeforeAnySpace(in range: Range<Int>) -> Int {
        var end = range.upperBound
        while end > range.lowerBound {
            var start = end - 1
            while start > range.lowerBound, self[start].isContinuation { start -= 1 }
            guard Self.isAnySpace(scalar(at: start).scalar) else { break }
            end = start
        }
        return end
    }

    private static func isAnySpace(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0x09, 0x20, 0xA0, 0x2000...0x200B, 0x202F, 0x3000, 0xFEFF: true
        default: false
        }
    }
}
