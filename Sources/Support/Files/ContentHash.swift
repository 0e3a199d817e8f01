internal import CDigests
internal import CXXHash

/// The XXH3 128-bit hash by which content is compared. It detects change; it is not a defence against forgery.
package struct ContentHash: Sendable, Hashable, CustomStringConvertible {
    package let high: UInt64
    package let low: UInt64

    package init(high: UInt64, low: UInt64) {
        self.high = high
        self.low = low
    }

    package init(of bytes: ByteSpan) {
        let hash = XXH3_128bits(bytes.baseAddress, bytes.count)
        self.init(high: hash.high64, low: hash.low64)
    }

    package init(of bytes: Bytes) { self = bytes.withUnsafeBufferPointer { ContentHash(of: $0) } }
    package init(of text: String) { self = text.withBytes { ContentHash(of: $0) } }

    /// Reads the file in pieces, however large it is.
    package init(ofFile path: String) throws(FileError) {
        var hasher = ContentHasher()
        try OpenFile(reading: path).forEachChunk { chunk throws(FileError) in hasher.update(chunk) }
        self = hasher.hash
    }

    package init?(hex: String) {
        guard hex.utf8.count == 32 else { return nil }
        var high: UInt64 = 0
        var low: UInt64 = 0
        for byte in hex.utf8 {
            guard let digit = byte.hexValue else { return nil }
            high = high << 4 | low >> 60
            low = low << 4 | UInt64(digit)
        }
        self.init(high: high, low: low)
    }

    package var hex: String {
        .building(capacity: 32) { text in
            for half in [high, low] {
                withUnsafeBytes(of: half.bigEndian) { for byte in $0 { text.append(hex: byte) } }
            }
        }
    }

    package var description: String { hex }
}

/// Makes a `ContentHash` from content that arrives in pieces.
package struct ContentHasher: ~Copyable {
    private let state: OpaquePointer? = XXH3_createState()

    package init() { XXH3_128bits_reset(state) }
    deinit { XXH3_freeState(state) }

    package mutating func update(_ bytes: ByteSpan) { XXH3_128bits_update(state, bytes.baseAddress, bytes.count) }

    package var hash: ContentHash {
        let hash = XXH3_128bits_digest(state)
        return ContentHash(high: hash.high64, low: hash.low64)
    }
}

/// SHA-1 in hexadecimal, for the addresses that Hexo derives from it.
package func sha1Hex(_ text: String) -> String {
    // Two digits for each byte, and a NUL.
    var digits = [CChar](repeating: 0, count: 2 * Int(SHA1_DIGEST_LENGTH) + 1)
    text.withBytes { _ = SHA1Data($0.baseAddress, $0.count, &digits) }
    return String(utf8: digits.dropLast().map(UInt8.init(bitPattern:)))
}

/// MD5 in hexadecimal, by which some comment services know a page.
package func md5Hex(_ text: String) -> String {
    var digits = [CChar](repeating: 0, count: 2 * Int(MD5_DIGEST_LENGTH) + 1)
    text.withBytes { _ = MD5Data($0.baseAddress, $0.count, &digits) }
    return String(utf8: digits.dropLast().map(UInt8.init(bitPattern:)))
}
