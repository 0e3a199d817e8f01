import LenientCoding
import Support

/// The keys of a target of type `ftp`.
struct FTPHost: HostKind {
    static var keys: [any CodingKey] { ServerLogin.CodingKeys.allCases }
    /// Whoever writes it believes that the password is encrypted.
    static var refusedKeys: [String] { ["tls"] }

    private let login: ServerLogin

    init(from decoder: any Decoder) throws { login = try ServerLogin(from: decoder) }

    var destination: String { login.destination(scheme: "ftp") }

    var cautions: [Diagnostic] {
        [.warning("plain FTP sends your password unencrypted; use sftp or ftps if the host has either")]
    }

    func check(_ findings: inout KeyFindings) { login.check(&findings) }

    func remote(in context: DeployContext, options: ConnectionOptions) throws(Diagnostic) -> any Remote {
        FTPRemote(try login.ftpSettings(security: .none, in: context, options: options))
    }
}

/// The keys of a target of type `ftps`.
struct FTPSHost: HostKind {
    private enum TLSMode: String, LenientEnum, Sendable {
        case explicit, implicit
    }

    private struct TLSKeys: Decodable {
        enum CodingKeys: CodingKey, CaseIterable {
            case tls, caFile
        }

        let tls: TLSMode?
        let caFile: Located<String>?
    }

    static var keys: [any CodingKey] { FTPHost.keys + (TLSKeys.CodingKeys.allCases as [any CodingKey]) }

    private let login: ServerLogin
    private let own: TLSKeys

    init(from decoder: any Decoder) throws {
        login = try ServerLogin(from: decoder)
        own = try TLSKeys(from: decoder)
    }

    var destination: String { login.destination(scheme: "ftps") }

    func check(_ findings: inout KeyFindings) { login.check(&findings) }

    func remote(in context: DeployContext, options: ConnectionOptions) throws(Diagnostic) -> any Remote {
        let usualMode: TLSMode = login.port?.value == FTPSettings.implicitTLSPort ? .implicit : .explicit
        let isImplicit = (own.tls ?? usualMode) == .implicit
        var settings = try login.ftpSettings(
            security: isImplicit ? .implicitTLS : .explicitTLS, in: context, options: options)
        settings.caFile = try context.existingFile(own.caFile)
        return FTPRemote(settings)
    }
}

extension ServerLogin {
    fileprivate func ftpSettings(security: FTPSettings.Security, in context: DeployContext, options: ConnectionOptions)
        throws(Diagnostic) -> FTPSettings
    {
        let known = credentials(environment: context.environment, takesNetrcDefault: true)
        guard let user = known.user else {
            throw .error("the target needs 'user'", help: "add it to the target's file, or to ~/.netrc")
        }
        guard let password = known.password ?? context.askSecret?("Password for \(user) at \(hostName): ") else {
            throw .error(
                "there is no password for \(user) at \(hostName)",
                help: "set \(passwordVariable), add the host to ~/.netrc, or deploy from a terminal")
        }
        let breaksLine = (user + password).utf8.contains { "\n\r\0".utf8.contains($0) }
        guard !breaksLine else { throw .error("the password holds a line break, which FTP cannot carry") }
        let usualPort = security == .implicitTLS ? FTPSettings.implicitTLSPort : 21
        var settings = FTPSettings(
            host: hostName, port: port?.value ?? usualPort, user: user, password: password, root: root,
            security: security)
        if let connections = options.connections { settings.connections = connections }
        if let seconds = options.timeoutSeconds { settings.timeoutSeconds = seconds }
        return settings
    }
}
