import CStrings

extension ByteSpan {
    /// The first place at or after `start` that holds `part`, which must not be empty. It takes linear time.
    package func find(bytes part: Bytes, from start: Int = 0) -> Int? {
        guard let base = UnsafeRawPointer(baseAddress), start < count else { return nil }
        return memmem(base + start, count - start, part, part.count).map { UnsafeRawPointer($0) - base }
    }
}
