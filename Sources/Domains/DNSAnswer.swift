import CAres
import Support

/// One record that DNS holds today.
package struct DNSAnswer: Sendable, Hashable {
    package enum Kind: Int, Sendable {
        case ipv4 = 1
        case alias = 5
        case mail = 15
        case ipv6 = 28
    }

    let name: String
    let kind: Kind
    package let value: String
    /// For how many more seconds a resolver may keep it.
    package let ttl: Int

    package var type: String {
        switch kind {
        case .ipv4: "A"
        case .ipv6: "AAAA"
        case .alias: "CNAME"
        case .mail: "MX"
        }
    }

    /// The answers of the known kinds in a reply (RFC 1035, section 4.1), or nil if it is damaged.
    /// The parsers of c-ares drop a CNAME's own TTL, and a chain that ends in no address.
    static func all(in message: Bytes) -> [DNSAnswer]? {
        var offset = 4
        func take(_ count: Int) -> Bytes? {
            guard offset + count <= message.count else { return nil }
            offset += count
            return Bytes(message[offset - count..<offset])
        }
        func number(_ width: Int) -> Int? { take(width)?.reduce(0) { $0 << 8 | Int($1) } }
        func name(at start: Int) -> (text: String, length: Int)? {
            guard start < message.count else { return nil }
            var (text, length): (UnsafeMutablePointer<CChar>?, Int) = (nil, 0)
            defer { ares_free_string(text) }
            let status = message.withUnsafeBufferPointer {
                ares_expand_name($0.baseAddress?.advanced(by: start), $0.baseAddress, Int32($0.count), &text, &length)
            }
            guard status == APUS_DNS_SUCCESS, let text else { return nil }
            return (String(cString: text).lowercased(), length)
        }
        func takeName() -> String? { name(at: offset).flatMap { take($0.length) == nil ? nil : $0.text } }

        guard let questions = number(2), let count = number(2), take(4) != nil else { return nil }
        for _ in 0..<questions where takeName() == nil || take(4) == nil { return nil }
        var answers: [DNSAnswer] = []
        for _ in 0..<count {
            guard let owner = takeName(), let type = number(2), take(2) != nil, let ttl = number(4),
                let data = number(2).flatMap(take)
            else { return nil }
            guard let kind = Kind(rawValue: type) else { continue }
            let value =
                switch kind {
                case .ipv4, .ipv6: IPAddress(bytes: data)?.text
                case .alias: name(at: offset - data.count)?.text
                case .mail: name(at: offset - data.count + 2)?.text
                }
            guard let value else { return nil }
            answers.append(DNSAnswer(name: owner, kind: kind, value: value, ttl: ttl))
        }
        return answers
    }
}
