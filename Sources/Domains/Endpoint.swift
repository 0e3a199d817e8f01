import Support

/// A machine and perhaps a port, written `HOST`, `HOST:PORT` or `[IPV6]:PORT`.
package struct Endpoint: Sendable, Equatable {
    /// An ASCII name, or an IP address without brackets.
    package let host: String
    package let port: Int?

    package init?(_ text: String) {
        var (host, port): (String, Int?) = (text.cleanedName, nil)
        if let parts = host.wholeMatch(of: /(\[.*\]|[^:]*):([0-9]+)/) {
            guard let number = Int(parts.2), (1...65535).contains(number) else { return nil }
            (host, port) = (String(parts.1), number)
        }
        guard let host = IPAddress(host)?.text ?? (try? DomainName.hostName(host)) else { return nil }
        (self.host, self.port) = (host, port)
    }

    package var isAddress: Bool { IPAddress(host) != nil }
}
