import Foundation
import Support

/// Which `Host` headers are answered. Any web site can point its own name at this machine and then read the preview,
/// drafts and all; it cannot do so with an IP address or with `localhost`.
struct HostPolicy: Sendable {
    /// Further names, in lowercase.
    var names: [String] = []

    func allows(_ header: String) -> Bool {
        var host = header.lowercased()
        if let colon = host.lastIndex(of: ":"), host[colon...].utf8.dropFirst().allSatisfy(\.isDigit) {
            host.removeSubrange(colon...)
        }
        var parsed = in6_addr()
        if let literal = host.removing(prefix: "[")?.removing(suffix: "]") {
            return inet_pton(AF_INET6, literal, &parsed) == 1
        }
        host = host.removing(suffix: ".") ?? host
        return inet_pton(AF_INET, host, &parsed) == 1 || ("." + host).hasSuffix(".localhost") || names.contains(host)
    }
}
