import LenientCoding
import Support

/// The keys of a target of type `sftp`.
struct SFTPHost: HostKind {
    private struct SSHKeys: Decodable {
        enum CodingKeys: CodingKey, CaseIterable {
            case identityFile, knownHosts, passphrase, passphraseEnv
        }

        let identityFile: Located<String>?
        let knownHosts: String?
        let passphrase: Located<String>?
        let passphraseEnv: String?
    }

    static var keys: [any CodingKey] {
        (ServerLogin.CodingKeys.allCases as [any CodingKey]) + (SSHKeys.CodingKeys.allCases as [any CodingKey])
    }

    private let login: ServerLogin
    private let own: SSHKeys

    init(from decoder: any Decoder) throws {
        login = try ServerLogin(from: decoder)
        own = try SSHKeys(from: decoder)
    }

    var destination: String { login.destination(scheme: "sftp") }

    private var passphraseVariable: String { own.passphraseEnv ?? "APUS_PASSPHRASE" }

    func check(_ findings: inout KeyFindings) {
        login.check(&findings)
        if let passphrase = own.passphrase {
            let help = "remove it, and set \(passphraseVariable) or use ssh-agent"
            findings.add(.warning("a passphrase is kept in this file", at: passphrase.location, help: help))
        }
    }

    func remote(in context: DeployContext, options: ConnectionOptions) throws(Diagnostic) -> any Remote {
        // The default entry is for anonymous FTP, and must not override the user in ssh's configuration.
        let known = login.credentials(environment: context.environment, takesNetrcDefault: false)
        var settings = SSHSettings(
            host: login.hostName, port: login.port?.value, user: known.user,
            identityFile: try context.existingFile(own.identityFile),
            knownHosts: own.knownHosts.map { Files.resolve($0, from: context.siteRoot) }, password: known.password,
            passphrase: context.environment[passphraseVariable]?.nonEmpty ?? own.passphrase?.value,
            askpassProgram: context.askpassProgram, isInteractive: context.askSecret != nil)
        if let seconds = options.timeoutSeconds { settings.timeoutSeconds = seconds }
        return SFTPRemote(settings, root: login.root)
    }
}
