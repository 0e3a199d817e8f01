import LenientCoding
import Support

/// Where and how to deploy: one file in a site's `deploy/` folder.
package struct DeployTarget: Decodable, Sendable {
    package enum Kind: String, LenientEnum, Sendable {
        case folder, ftp, ftps, sftp, git, s3
    }

    package enum TLSMode: String, LenientEnum, Sendable {
        case explicit, implicit
    }

    enum Addressing: String, LenientEnum, Sendable {
        case path, virtual
    }

    package let type: Located<Kind>
    package private(set) var host: Located<String>?
    let port: Located<Int>?
    let user: Located<String>?
    let remote: Located<String>?
    let connections: Located<Int>?
    let timeout: Located<Int>?
    let history: Located<Int>?
    let ignore: [String]
    let password: Located<String>?
    let passwordEnv: String?
    let passphrase: Located<String>?
    let passphraseEnv: String?
    let identityFile: Located<String>?
    let knownHosts: String?
    let caFile: Located<String>?
    let tls: TLSMode?

    let repo: Located<String>?
    let branch: Located<String>?
    let token: Located<String>?
    let tokenEnv: String?
    let message: String?
    let name: String?
    let email: String?

    let bucket: Located<String>?
    let prefix: Located<String>?
    let endpoint: Located<String>?
    let region: Located<String>?
    let addressing: Addressing?
    let accessKeyEnv: String?
    let secretKeyEnv: String?
    let acl: Located<String>?
    let cacheControl: Located<String>?
    let pageCacheControl: Located<String>?

    /// What the site's domains point at, by name or by IP address.
    package let cname: String?
    package let address: [String]

    /// Gives every mistake that shows without connecting.
    package init(node: Node, warnings: inout [Diagnostic]) throws(Diagnostics) {
        guard node.unfilledPlaceholders.isEmpty else { throw Diagnostics(node.unfilledPlaceholders) }
        self = try LenientDecoder(checksSpelling: true).decode(Self.self, from: node, warnings: &warnings)
        // A name copied from a control panel often brings invisible characters along.
        host = host.map { Located($0.value.withoutInvisibles.trimmed, at: $0.location) }
        let problems = mistakes + (type.value == .git ? gitProblems : type.value == .s3 ? s3Problems : [])
        guard !problems.hasErrors else { throw Diagnostics(problems) }
        warnings += problems
        if let passphrase {
            let help = "remove it, and set \(passphraseEnv ?? "APUS_PASSPHRASE") or use ssh-agent"
            warnings.append(.warning("a passphrase is kept in this file", at: passphrase.location, help: help))
        }
        if let password {
            let help = "remove it, and set \(passwordVariable) or use ~/.netrc"
            warnings.append(.warning("a password is kept in this file", at: password.location, help: help))
        }
    }

    var passwordVariable: String { passwordEnv ?? "APUS_PASSWORD" }

    /// The place, for messages.
    package var destination: String {
        if type.value == .git { return "\(gitAddress.url) (\(gitBranch))" }
        if type.value == .s3 { return "s3://\(bucket?.value ?? "")/\(s3Prefix)" }
        guard let host, type.value != .folder else { return remote?.value ?? "" }
        let folder = remote.map { $0.value.hasPrefix("/") ? $0.value : "/" + $0.value } ?? ""
        return "\(type.value.rawValue)://\(host.value)\(folder)"
    }

    private var mistakes: [Diagnostic] {
        var found: [Diagnostic] = []
        let (key, value) =
            switch type.value {
            case .folder: ("remote", remote)
            case .git: ("repo", repo)
            case .s3: ("bucket", bucket)
            case .ftp, .ftps, .sftp: ("host", host)
            }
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
        for case let text? in [user, remote, prefix, cacheControl, pageCacheControl]
        where text.value.utf8.contains(where: { $0 < 32 }) {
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
