import Support

/// All that it takes to log in to an FTP host.
struct FTPSettings: Sendable {
    enum Security: Sendable {
        case none
        /// `AUTH TLS` on the ordinary port.
        case explicitTLS
        /// TLS from the first byte.
        case implicitTLS
    }

    static let implicitTLSPort: Int = 990

    var host: String
    var port: Int
    var user: String
    var password: String
    /// Absolute, or relative to the folder that the login starts in.
    var root: String
    var security: Security = .none
    var caFile: String?
    var connections: Int = 4
    var timeoutSeconds: Int = 30
    /// Whether the commands of one operation, such as `RNFR` and `RNTO`, share a round trip.
    var sendsCommandsTogether: Bool = true

    /// The address of an absolute path. Its leading `%2F` spares libcurl a `CWD` on every request.
    func url(of path: String) -> String {
        let scheme = security == .implicitTLS ? "ftps" : "ftp"
        let name = host.contains(":") && !host.hasPrefix("[") ? "[\(host)]" : host
        return "\(scheme)://\(name):\(port)/%2F"
            + path.pieces(separatedBy: "/").map(\.percentEncodedComponent).joined(separator: "/")
            + (path.utf8.count > 1 && path.utf8.last == UInt8(ascii: "/") ? "/" : "")
    }
}
