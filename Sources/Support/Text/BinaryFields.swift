/// Reading past the end gives zero, which is no image's size.
extension [UInt8] {
    package func has(_ text: StaticString, at index: Int) -> Bool {
        withUnsafeBufferPointer { $0.has(text, at: index) }
    }

    /// An unsigned number of `size` bytes, the most significant first.
    package func big(_ offset: Int, _ size: Int) -> Int {
        offset + size <= count ? self[offset..<(offset + size)].reduce(0) { $0 << 8 | Int($1) } : 0
    }

    /// An unsigned number of `size` bytes, the least significant first.
    package func little(_ offset: Int, _ size: Int) -> Int {
        offset + size <= count ? self[offset..<(offset + size)].reversed().reduce(0) { $0 << 8 | Int($1) } : 0
    }
}
