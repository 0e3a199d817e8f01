import CCurl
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
    /// Over TLS 1.3, libcurl before 8.9 cuts uploads short (curl's pull request 13904). Up to 8.21 it does not always
    /// resume the login's session on a data connection, which ProFTPD demands.
    static let allowsTLS13: Bool = curl_version_info(CURLVERSION_FIRST).pointee.version_num >= 0x08_16_00  // 8.22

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
    /// How many operations may share a round trip, if commands are sent together.
    var operationsPerTrip: Int = 128

    /// The address of an absolute path. Its leading `%2F` spares libcurl a `CWD` on every request.
    func url(of path: String) -> String {
        let scheme = security == .implicitTLS ? "ftps" : "ftp"
        let name = host.contains(":") && !host.hasPrefix("[") ? "[\(host)]" : host
        return "\(scheme)://\(name):\(port)/%2F"
            + path.pieces(separatedBy: "/").map(\.percentEncodedComponent).joined(separator: "/")
            + (path.utf8.count > 1 && path.utf8.last == UInt8(ascii: "/") ? "/" : "")
    }
}
