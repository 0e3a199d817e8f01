import Foundation
import Support

/// An IPv4 or IPv6 address in its standard spelling, so that equal addresses compare equal.
struct IPAddress: Sendable, Hashable {
    let kind: DNSRecord.Kind
    let text: String

    init?(_ text: String) {
        let bare = text.trimming { $0 == "[" || $0 == "]" }
        var bytes = Bytes(repeating: 0, count: 16)
        if inet_pton(AF_INET, bare, &bytes) == 1 {
            self.init(bytes: Bytes(bytes.prefix(4)))
        } else {
            guard inet_pton(AF_INET6, bare, &bytes) == 1 else { return nil }
            self.init(bytes: bytes)
        }
    }

    init?(bytes: Bytes) {
        var spelled = [CChar](repeating: 0, count: Int(INET6_ADDRSTRLEN))
        guard bytes.count == 4 || bytes.count == 16,
            inet_ntop(bytes.count == 4 ? AF_INET : AF_INET6, bytes, &spelled, socklen_t(INET6_ADDRSTRLEN)) != nil
        else { return nil }
        kind = bytes.count == 4 ? .ipv4 : .ipv6
        text = String(utf8: spelled.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) })
    }
}
