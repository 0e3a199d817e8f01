import Support

/// How to start `ssh`. What is left unset comes from the user's own ssh configuration.
struct SSHSettings {
    var host: String
    var port: Int?
    var user: String?
    var identityFile: String?
    var knownHosts: String?
    var password: String?
    var passphrase: String?
    /// The program that ssh runs to ask its questions; see `SSHPrompt`.
    var askpassProgram: String
    /// Whether somebody is there to answer them.
    var isInteractive: Bool = false
    var timeoutSeconds: Int = 30

    var command: [String] { ["ssh"] + arguments }

    /// The `user@host` that ssh's prompts will name. Nil if it connects through another program, whose prompts could
    /// name the same: a jump host may differ from the target only by its port.
    private var directLogin: String? {
        guard let shown = try? Subprocess.run(["ssh", "-G"] + arguments, timeout: timeoutSeconds, limit: 1 << 20) else {
            return nil
        }
        var values: [String: String] = [:]
        for line in String(utf8: shown.output).pieces(separatedBy: "\n") {
            let key = line.prefix { $0 != " " }
            values[String(key)] = String(line.dropFirst(key.count + 1))
        }
        let isDirect = values["proxyjump"] == nil && values["proxycommand"] == nil
        guard isDirect, let user = values["user"], let host = values["hostkeyalias"] ?? values["hostname"] else {
            return nil
        }
        return "\(user)@\(host)"
    }

    private var arguments: [String] {
        var options = [
            "StrictHostKeyChecking=ask", "BatchMode=no", "NumberOfPasswordPrompts=1",
            // At a lower level, ssh does not say that it shares no algorithm with the host.
            "LogLevel=INFO",
            "ConnectTimeout=\(timeoutSeconds)", "ServerAliveInterval=\(timeoutSeconds)", "ServerAliveCountMax=2",
            // As OpenSSH's own sftp does, leave out what is meant for a shell.
            "ClearAllForwardings=yes", "ForwardAgent=no", "ForwardX11=no", "PermitLocalCommand=no",
            "RemoteCommand=none", "RequestTTY=no", "ControlMaster=no",
        ]
        if let port { options.append("Port=\(port)") }
        if let identityFile { options += ["IdentityFile=\(Self.quoted(identityFile))", "IdentitiesOnly=yes"] }
        if let knownHosts { options.append("UserKnownHostsFile=\(Self.quoted(knownHosts))") }
        let login = user.map { ["-l", $0] } ?? []
        return options.flatMap { ["-o", $0] } + login + ["-s", "--", host, "sftp"]
    }

    var environment: [String: String?] {
        [
            "SSH_ASKPASS": askpassProgram, "SSH_ASKPASS_REQUIRE": "force",
            SSHPrompt.modeVariable: isInteractive ? SSHPrompt.interactiveMode : "unattended",
            SSHPrompt.passwordVariable: password, SSHPrompt.passphraseVariable: passphrase,
            SSHPrompt.loginVariable: password == nil ? nil : directLogin,
        ]
    }

    /// A path as ssh's configuration writes it, where a space separates and `%` starts a token.
    private static func quoted(_ path: String) -> String {
        let escapes: [Unicode.Scalar: String] = ["\\": "\\\\", "\"": "\\\"", "%": "%%"]
        return "\"" + path.unicodeScalars.map { escapes[$0] ?? String($0) }.joined() + "\""
    }
}
