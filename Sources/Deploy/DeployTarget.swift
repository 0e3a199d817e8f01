import LenientCoding
import Support

/// Where and how to deploy: one file in a site's `deploy/` folder.
package struct DeployTarget: Decodable, Sendable {
    package enum Kind: String, LenientEnum, Sendable {
        case folder, ftp, ftps, sftp
    }

    package enum TLSMode: String, LenientEnum, Sendable {
        case explicit, implicit
    }

    package let type: Located<Kind>
    package let host: Located<String>?
    let port: Located<Int>?
    let user: Located<String>?
    let remote: Located<String>?
    let connections: Located<Int>?
    let timeout: Located<Int>?
    let history: Located<Int>?
    let ignore: [String]
    let password: Located<String>?
    let passwordEnv: String?
    let passphraseEnv: String?
    let identityFile: Located<String>?
    let knownHosts: String?
    let caFile: Located<String>?
    let tls: TLSMode?
    /// What the site's domains point at, by name or by IP address.
    package let cname: String?
    package let address: [String]

    /// Gives every mistake that shows without connecting.
    package init(node: Node, warnings: inout [Diagnostic]) throws(Diagnostics) {
        self = try LenientDecoder(checksSpelling: true).decode(Self.self, from: node, warnings: &warnings)
        guard mistakes.isEmpty else { throw Diagnostics(mistakes) }
        if let password {
            let help = "remove it, and set \(passwordVariable) or use ~/.netrc"
            warnings.append(.warning("a password is kept in this file", at: password.location, help: help))
        }
    }

    var passwordVariable: String { passwordEnv ?? "APUS_PASSWORD" }

    /// The place, for messages.
    package var destination: String {
        guard let host, type.value != .folder else { return remote?.value ?? "" }
        let folder = remote.map { $0.value.hasPrefix("/") ? $0.value : "/" + $0.value } ?? ""
        return "\(type.value.rawValue)://\(host.value)\(folder)"
    }

    private var mistakes: [Diagnostic] {
        var found: [Diagnostic] = []
        let (key, value) = type.value == .folder ? ("remote", remote) : ("host", host)
        if value?.value.nonEmpty == nil {
            found.append(.error("a target of type \(type.value.rawValue) needs '\(key)'", at: type.location))
        }
        if let host, !Self.isHostName(host.value) {
            let help = "write the name alone, like upload.example.net; user, port and remote are keys of their own"
            found.append(.error("this is not a host name", at: host.location, help: help))
        }
        let numbers = [
            ("port", port, 1...65535), ("connections", connections, 1...64), ("timeout", timeout, 1...3600),
            ("history", history, 1...1000),
        ]
        for case (let key, let number?, let range) in numbers where !range.contains(number.value) {
            found.append(
                .error("'\(key)' must be from \(range.lowerBound) to \(range.upperBound)", at: number.location))
        }
        for case let text? in [user, remote] where text.value.utf8.contains(where: { $0 < 32 }) {
            found.append(.error("this value holds a control character", at: text.location))
        }
        if tls != nil, type.value != .ftps {
            found.append(.error("'tls' is only for targets of type ftps", at: type.location))
        }
        return found
    }

    private static func isHostName(_ text: String) -> Bool {
        // One colon is a port; more are an IPv6 address.
        text.utf8.first != 0x2D && text.utf8.count(where: { $0 == ":" }) != 1
            && text.utf8.allSatisfy { $0.isAlphanumeric || $0 >= 0x80 || ".-_:".utf8.contains($0) }
    }
}
