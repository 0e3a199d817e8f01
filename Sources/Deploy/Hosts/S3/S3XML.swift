import Support

/// Part of an S3 reply. The elements that apus reads have no attributes and do not nest in themselves.
struct S3XML {
    private let content: Bytes

    init(_ content: Bytes) { self.content = content }

    func children(_ name: StaticString) -> [S3XML] {
        content.withUnsafeBufferPointer { text in
            func tag(_ opening: StaticString, from start: Int) -> Range<Int>? {
                var index = start
                while let open = text.find(opening, from: index) {
                    index = open + opening.utf8CodeUnitCount
                    let close = index + name.utf8CodeUnitCount
                    if text.has(name, at: index), text.peek(close) == ">" { return open..<(close + 1) }
                }
                return nil
            }
            var (found, index) = ([S3XML](), 0)
            while let start = tag("<", from: index), let end = tag("</", from: start.upperBound) {
                found.append(S3XML(Bytes(text[start.upperBound..<end.lowerBound])))
                index = end.upperBound
            }
            return found
        }
    }

    func text(of name: StaticString) -> String? {
        children(name).first?.content.withUnsafeBufferPointer { HTMLText.decodingEntities($0) }
    }

    /// For comparing keys, which differ even where they are the same text in Unicode's eyes.
    func bytes(of name: StaticString) -> Bytes? { text(of: name).map { Bytes($0.utf8) } }
}
