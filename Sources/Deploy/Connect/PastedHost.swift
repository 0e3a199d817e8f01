import Support

/// The ways to log in to a rented host, the safest first.
package enum LoginProtocol: String, CaseIterable, Sendable {
    case sftp, ftps, ftp

    package var title: String { self == .ftp ? "plain FTP" : rawValue.uppercased() }
}

/// A host as people copy it from a mail or a control panel: a name, perhaps with a scheme, user, port and folder.
package struct PastedHost: Equatable, Sendable {
    package var name: String
    package var port: Int?
    package var user: String?
    package var folder: String?
    /// Nil for `ftp://` too, which hosts write whether or not they have something safer.
    package var loginProtocol: LoginProtocol?

    /// No error repeats the text, which may hold a password.
    package init(_ pasted: String) throws(Diagnostic) {
        let unreadable = Diagnostic.error(
            "this is not a host name", help: "write it like ftp.example.net, or sftp://user@example.net:2222")
        let text = pasted.withoutInvisibles.replacing("：", with: ":").replacing("。", with: ".").trimmed
        let pattern = /(?:([A-Za-z]+):\/\/)?(?:([^\/]*)@)?(\[[0-9A-Fa-f:.]+\]|[^\s\/:@\[\]]+)(?::([0-9]*))?(\/.*)?/
        let isBareIPv6 = text.wholeMatch(of: /[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*/) != nil
        guard let parts = (isBareIPv6 ? "[\(text)]" : text).wholeMatch(of: pattern) else { throw unreadable }
        guard parts.2?.contains(":") != true else {
            throw .error("the address holds a password", help: "leave it out; apus reads APUS_PASSWORD, or asks")
        }
        name = parts.3.filter { $0 != "[" && $0 != "]" }
        user = parts.2.flatMap { String($0).percentDecoded.nonEmpty }
        if let digits = parts.4, !digits.isEmpty {
            guard let number = Int(digits), (1...65535).contains(number) else { throw unreadable }
            port = number
        }
        let path = String(parts.5 ?? "").percentDecoded.pieces(separatedBy: "/").joined(separator: "/").nonEmpty
        switch parts.1?.lowercased() {
        case nil:
            let isAsForSCP = parts.4?.isEmpty == true
            folder = path.map { isAsForSCP ? "/" + $0 : $0 }
        case "ftp": folder = path
        case "ftps", "ftpes": (loginProtocol, folder) = (.ftps, path)
        case "sftp", "ssh": (loginProtocol, folder) = (.sftp, path.map { $0.hasPrefix("~") ? $0 : "/" + $0 })
        // The port and the path are those of a control panel.
        case "http", "https": port = nil
        default: throw unreadable
        }
    }
}
