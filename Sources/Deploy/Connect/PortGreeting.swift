import Foundation
import Support

/// What listens on a port, by the first thing it says. An SSH client and an FTP server, or the reverse, would each
/// wait for the other until the timeout.
enum PortGreeting {
    case ssh, ftp
    /// As a server is that expects TLS from the first byte.
    case silent
    /// Nothing answers directly, though ssh's configuration may know a way.
    case unknown

    private static let patienceSeconds: Int = 4

    /// Connects, and sends nothing.
    init(host: String, port: Int) {
        self = .unknown
        var hints = addrinfo()
        hints.ai_protocol = Int32(IPPROTO_TCP)
        var list: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(host, String(port), &hints, &list) == 0, let first = list else { return }
        defer { freeaddrinfo(first) }
        let addresses = sequence(first: first.pointee) { $0.ai_next?.pointee }
        for address in addresses where self == .unknown { self = Self.listen(to: address) }
    }

    private static func listen(to address: addrinfo) -> PortGreeting {
        let descriptor = socket(address.ai_family, address.ai_socktype, address.ai_protocol)
        guard descriptor >= 0 else { return .unknown }
        defer { close(descriptor) }
        var patience = timeval(tv_sec: patienceSeconds, tv_usec: 0)
        for option in [SO_SNDTIMEO, SO_RCVTIMEO] {
            setsockopt(descriptor, SOL_SOCKET, option, &patience, socklen_t(MemoryLayout<timeval>.size))
        }
        guard connect(descriptor, address.ai_addr, address.ai_addrlen) == 0 else { return .unknown }
        var start = Bytes(repeating: 0, count: 4)
        guard recv(descriptor, &start, start.count, Int32(MSG_WAITALL)) >= 0 else { return .silent }
        if start.starts(with: "SSH-".utf8) { return .ssh }
        return start.prefix(3).allSatisfy(\.isDigit) ? .ftp : .unknown
    }
}
