import LenientCoding
import Support

/// What a deploy needs to know of the site, the machine and the person.
package struct DeployContext {
    var siteRoot: String
    /// The sources and the output, which a deploy must not write into.
    var ownFolders: [String]
    var stateFolder: String
    var environment: [String: String]
    var askpassProgram: String
    var askSecret: ((String) -> String?)?

    /// `askpassProgram` answers ssh's questions by `SSHPrompt`. `askSecret` is nil when nobody is there to ask.
    package init(
        siteRoot: String, ownFolders: [String], stateFolder: String, environment: [String: String],
        askpassProgram: String, askSecret: ((String) -> String?)?
    ) {
        self.siteRoot = siteRoot
        self.ownFolders = ownFolders
        self.stateFolder = stateFolder
        self.environment = environment
        self.askpassProgram = askpassProgram
        self.askSecret = askSecret
    }

    /// Finds the credentials, asking for them if need be, but does not connect.
    func remote(for target: DeployTarget) throws(Diagnostic) -> any Remote {
        switch target.type.value {
        case .folder: FolderRemote(root: try folder(of: target))
        case .ftp, .ftps: FTPRemote(try ftpSettings(of: target))
        case .sftp: SFTPRemote(try sshSettings(of: target), root: Self.root(of: target))
        case .git: GitRemote(try gitSettings(of: target))
        case .s3: S3Remote(try s3Settings(of: target))
        }
    }

    private func folder(of target: DeployTarget) throws(Diagnostic) -> String {
        let folder = Files.resolve(target.remote?.value ?? "", from: siteRoot)
        guard !ownFolders.contains(where: { Files.path(folder, isWithin: $0) }), !Files.path(siteRoot, isWithin: folder)
        else {
            throw .error(
                "the remote folder must neither hold the site nor lie in its sources or output",
                at: target.remote?.location
            )
        }
        return folder
    }

    private func ftpSettings(of target: DeployTarget) throws(Diagnostic) -> FTPSettings {
        let host = target.host?.value ?? ""
        let login = login(for: target)
        guard let user = login.user else {
            throw .error("the target needs 'user'", help: "add it to the target's file, or to ~/.netrc")
        }
        guard let password = login.password ?? askSecret?("Password for \(user) at \(host): ") else {
            throw .error(
                "there is no password for \(user) at \(host)",
                help: "set \(target.passwordVariable), add the host to ~/.netrc, or deploy from a terminal")
        }
        guard !(user + password).utf8.contains(where: { $0 == 10 || $0 == 13 || $0 == 0 }) else {
            throw .error("the password holds a line break, which FTP cannot carry")
        }
        let isImplicit = target.tls == .implicit || (target.tls == nil && target.port?.value == 990)
        var settings = FTPSettings(
            host: host, port: target.port?.value ?? (isImplicit ? 990 : 21), user: user, password: password,
            root: Self.root(of: target))
        if target.type.value == .ftps { settings.security = isImplicit ? .implicitTLS : .explicitTLS }
        if let file = target.caFile { settings.caFile = try existingFile(file.value, at: file.location) }
        if let connections = target.connections { settings.connections = connections.value }
        if let timeout = target.timeout { settings.timeoutSeconds = timeout.value }
        return settings
    }

    private func sshSettings(of target: DeployTarget) throws(Diagnostic) -> SSHSettings {
        let login = login(for: target)
        var settings = SSHSettings(
            host: target.host?.value ?? "", port: target.port?.value, user: login.user,
            knownHosts: target.knownHosts.map { Files.resolve($0, from: siteRoot) }, password: login.password,
            passphrase: environment[target.passphraseEnv ?? "APUS_PASSPHRASE"]?.nonEmpty ?? target.passphrase?.value,
            askpassProgram: askpassProgram, isInteractive: askSecret != nil)
        if let file = target.identityFile { settings.identityFile = try existingFile(file.value, at: file.location) }
        if let timeout = target.timeout { settings.timeoutSeconds = timeout.value }
        return settings
    }

    /// From the environment, then the target's file, then `~/.netrc`.
    private func login(for target: DeployTarget) -> (user: String?, password: String?) {
        let netrc = Netrc(environment["HOME"].flatMap { try? Files.read($0 + "/.netrc") } ?? [])
        var saved = netrc.login(for: target.host?.value ?? "", user: target.user?.value)
        // The default entry is for anonymous FTP, and must not override the user in ssh's configuration.
        if target.type.value == .sftp, saved?.machine == nil { saved = nil }
        let password = environment[target.passwordVariable]?.nonEmpty ?? target.password?.value ?? saved?.password
        return (target.user?.value ?? saved?.user, password)
    }

    func existingFile(_ path: String, at location: SourceLocation) throws(Diagnostic) -> String {
        let resolved = Files.resolve(path, from: siteRoot)
        guard Files.isFile(resolved) else { throw .error("there is no file \(resolved)", at: location) }
        return resolved
    }

    /// Neither protocol expands `~`, but both start in the home folder.
    private static func root(of target: DeployTarget) -> String {
        let root = target.remote?.value ?? ""
        return root == "~" ? "" : root.removing(prefix: "~/") ?? root
    }
}

extension Deployer {
    package init(for file: TargetFile, in context: DeployContext) throws(Diagnostic) {
        self.init(remote: try context.remote(for: file.target), targetName: file.name, stateFolder: context.stateFolder)
        ignored = IgnoreRules(file.target.ignore)
        if let history = file.target.history { historyLength = history.value }
    }
}
