import LenientCoding
import Support

/// The keys that FTP, FTPS and SFTP have in common.
struct ServerLogin: Decodable, Sendable {
    enum CodingKeys: CodingKey, CaseIterable {
        case host, port, user, remote, password, passwordEnv
    }

    private let host: Located<String>?
    let port: Located<Int>?
    private let user: Located<String>?
    private let remote: Located<String>?
    private let password: Located<String>?
    private let passwordEnv: String?

    /// A name copied from a control panel often brings invisible characters along.
    var hostName: String { host?.value.withoutInvisibles.trimmed ?? "" }

    var passwordVariable: String { passwordEnv ?? "APUS_PASSWORD" }

    /// The site's folder on the host. Neither protocol expands `~`, but both start in the home folder.
    var root: String {
        let root = remote?.value ?? ""
        return root == "~" ? "" : root.removing(prefix: "~/") ?? root
    }

    func destination(scheme: String) -> String {
        let folder = remote.map { $0.value.hasPrefix("/") ? $0.value : "/" + $0.value } ?? ""
        return "\(scheme)://\(hostName)\(folder)"
    }

    func check(_ findings: inout KeyFindings) {
        findings.require("host", toHave: hostName)
        if !Self.isHostName(hostName) {
            let help = "write the name alone, like upload.example.net; user, port and remote are keys of their own"
            findings.add(.error("this is not a host name", at: host?.location, help: help))
        }
        findings.limit("port", port, to: 1...65535)
        findings.refuseControlCharacters(in: user, remote)
        if let password {
            let help = "remove it, and set \(passwordVariable) or use ~/.netrc"
            findings.add(.warning("a password is kept in this file", at: password.location, help: help))
        }
    }

    /// From the environment, then the target's file, then `~/.netrc`.
    func credentials(environment: [String: String], takesNetrcDefault: Bool) -> (user: String?, password: String?) {
        let netrc = Netrc(environment["HOME"].flatMap { try? Files.read($0 + "/.netrc") } ?? [])
        var saved = netrc.login(for: hostName, user: user?.value)
        let isDefaultEntry = saved?.machine == nil
        if isDefaultEntry, !takesNetrcDefault { saved = nil }
        let secret = environment[passwordVariable]?.nonEmpty ?? password?.value ?? saved?.password
        return (user?.value ?? saved?.user, secret)
    }

    private static func isHostName(_ text: String) -> Bool {
        let looksLikeOption = text.utf8.first == UInt8(ascii: "-")
        // One colon is a port; more are an IPv6 address.
        let hasPort = text.utf8.count { $0 == ":" } == 1
        let hasOnlyNameCharacters = text.utf8.allSatisfy { $0.isAlphanumeric || $0 >= 0x80 || ".-_:".utf8.contains($0) }
        return hasOnlyNameCharacters && !looksLikeOption && !hasPort
    }
}
