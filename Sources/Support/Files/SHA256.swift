internal import CDigests

/// SHA-256 of bytes in memory.
package enum SHA256 {
    private static let blockSize = 64

    package static func digest(of bytes: Bytes) -> Bytes {
        var context = SHA2_CTX()
        var digest = Bytes(repeating: 0, count: 32)
        SHA256Init(&context)
        SHA256Update(&context, bytes, bytes.count)
        SHA256Final(&digest, &context)
        return digest
    }

    /// As in RFC 2104.
    package static func hmac(of message: Bytes, key: Bytes) -> Bytes {
        let short = key.count > blockSize ? digest(of: key) : key
        let block = short + Bytes(repeating: 0, count: blockSize - short.count)
        let inner = digest(of: block.map { $0 ^ 0x36 } + message)
        return digest(of: block.map { $0 ^ 0x5C } + inner)
    }
}

extension Sequence<UInt8> {
    /// Two digits for each byte, in lower case.
    package var hexDigits: String { map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }
}
