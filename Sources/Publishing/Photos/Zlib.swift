internal import CZlib
import Support

/// The compression and the checksum of PNG chunks.
enum Zlib {
    /// Nil if the data is damaged. What is unpacked is taken from `allowance`, and more than that counts as damage.
    static func inflated(_ packed: Bytes, allowance: inout Int) -> Bytes? {
        var room = packed.count * 8 + 256
        while room <= allowance {
            var bytes = Bytes(repeating: 0, count: room)
            var count = uLongf(room)
            let status = uncompress(&bytes, &count, packed, uLong(packed.count))
            allowance -= Int(count)
            guard status == Z_BUF_ERROR else { return status == Z_OK ? Bytes(bytes.prefix(Int(count))) : nil }
            room *= 4
        }
        return nil
    }

    static func checksum(of bytes: Bytes) -> Int { Int(crc32_z(0, bytes, bytes.count)) }
}
