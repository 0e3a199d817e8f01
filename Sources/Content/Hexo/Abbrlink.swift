import LenientCoding
import Support

/// How the short checksum for `:abbrlink` is made from a title.
package struct Abbrlink: Decodable, Sendable {
    enum Algorithm: String, LenientEnum {
        case crc16, crc32
    }

    enum Representation: String, LenientEnum {
        case dec, hex
    }

    let alg: Algorithm
    let rep: Representation

    /// The checksum of `title`, counted upwards until it is not among `taken`.
    package func value(for title: String, avoiding taken: Set<String>) -> String {
        let (polynomial, mask): (UInt32, UInt32) = alg == .crc16 ? (0xA001, 0) : (0xEDB8_8320, .max)
        let checksum = title.utf8.reduce(mask) { sum, byte in
            (0..<8).reduce(sum ^ UInt32(byte)) { sum, _ in sum >> 1 ^ (sum & 1 == 1 ? polynomial : 0) }
        }
        var number = max(1, Int(checksum ^ mask))
        while taken.contains(String(number, radix: rep == .hex ? 16 : 10)) { number += 1 }
        return String(number, radix: rep == .hex ? 16 : 10)
    }
}
