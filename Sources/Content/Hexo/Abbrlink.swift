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
        let polynomial: UInt32 = alg == .crc16 ? 0xA001 : 0xEDB8_8320
        let mask: UInt32 = alg == .crc16 ? 0 : .max
        let checksum = title.utf8.reduce(mask) { sum, byte in
            (0..<8).reduce(sum ^ UInt32(byte)) { sum, _ in sum >> 1 ^ (sum & 1 == 1 ? polynomial : 0) }
        }
        var number = max(1, Int(checksum ^ mask))
        while taken.contains(String(number, radix: rep == .hex ? 16 : 10)) { number += 1 }
        return String(number, radix: rep == .hex ? 16 : 10)
    }

    /// The abbrlink as typed, and as JavaScript prints the number that YAML takes it for.
    package static func readings(of typed: String) -> [String] {
        let typed = typed.lowercased()
        var forms = [typed]
        // Older YAML read a leading zero as octal.
        for (prefix, radix) in [("0", 8), ("0b", 2), ("0x", 16)] {
            if let value = typed.removing(prefix: prefix).flatMap({ Int($0, radix: radix) }) {
                forms.append("\(value)")
            }
        }
        guard let parts = typed.wholeMatch(of: /0*([0-9]+)(?:e([0-9]{1,9}))?/), let power = Int(parts.2 ?? "0"),
            parts.1 != "0"
        else { return forms }
        let exponent = parts.1.count - 1 + power
        if exponent < 21 { return forms + [String(parts.1) + String(repeating: "0", count: power)] }
        guard Double(typed)?.isFinite == true else { return forms + ["infinity"] }
        let fraction = parts.1.dropFirst().replacing(/0+$/, with: "")
        return forms + ["\(parts.1.prefix(1))\(fraction.isEmpty ? "" : ".")\(fraction)e+\(exponent)"]
    }
}
