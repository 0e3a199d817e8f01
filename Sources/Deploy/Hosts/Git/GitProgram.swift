import Foundation
import Support

/// Runs `git` on the local copy of a branch. The user's configuration decides how to reach and log in to the host,
/// but nothing about what is committed.
struct GitProgram {
    private static let fixedConfiguration = [
        "core.autocrlf": "false", "core.symlinks": "false", "core.ignoreCase": "false", "core.fsmonitor": "false",
        "core.precomposeUnicode": "false", "core.sparseCheckout": "false", "core.ignoreStat": "false",
        "core.splitIndex": "false", "core.hooksPath": "/dev/null", "i18n.commitEncoding": "UTF-8",
        "submodule.recurse": "false", "push.followTags": "false", "push.gpgSign": "false", "gc.autoDetach": "false",
        "protocol.ext.allow": "never",
        // Unpacking prints no progress, which would look like a silent host.
        "fetch.unpackLimit": "1",
    ]
    /// git sets these for its hooks, and a hook may run apus.
    private static let inheritedPlaces = [
        "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
        "GIT_COMMON_DIR", "GIT_NAMESPACE", "GIT_QUARANTINE_PATH", "GIT_PREFIX",
    ]
    private static let tokenHelper =
        #"!f() { test "$1" != get || printf 'username=%s\npassword=%s\n' "$APUS_GIT_USER" "$APUS_GIT_SECRET"; }; f"#
    private static let localTimeout = 3600
    let settings: GitSettings

    var repository: String { settings.cacheFolder + "/repository" }
    var workTree: String { settings.cacheFolder + "/files" }

    /// Runs a command that stays on this machine, and gives its output.
    @discardableResult
    func run(_ arguments: [String], input: Bytes = [], environment more: [String: String] = [:]) throws(RemoteError)
        -> String
    {
        let outcome: Subprocess.Outcome
        do {
            outcome = try Subprocess.run(
                command(arguments), input: input, environment: environment.merging(more) { $1 },
                timeout: Self.localTimeout)
        } catch { throw Self.cannotStart(error) }
        guard outcome.status == 0 else {
            throw .fatal(
                "git \(arguments[0]) failed: \(summary(of: outcome.errors))",
                help: "if the local copy is damaged, remove \(settings.cacheFolder)")
        }
        return String(utf8: outcome.output).trimmed
    }

    /// Runs a command that talks to the host, for as long as it shows signs of life. Its failure is `.refused`.
    func contact(_ arguments: [String], isCancelled: () -> Bool) throws(RemoteError) -> String {
        // Somebody may be typing a password.
        let seconds = settings.isInteractive ? max(600, settings.timeoutSeconds) : settings.timeoutSeconds
        var reasonToStop: RemoteError?
        let process: Subprocess
        let heard: Subprocess.Transcript
        do {
            process = try Subprocess(command(arguments), environment: environment, detached: !settings.isInteractive)
            heard = try process.exchange { heard in
                reasonToStop = isCancelled() ? .cancelled : brokenLimit(in: heard, silentSeconds: seconds)
                // A shared ssh connection outlives git, and keeps its standard error open.
                let hasGitEnded = heard.hasOutputEnded && heard.isIdle
                return reasonToStop == nil && !hasGitEnded
            }
        } catch { throw Self.cannotStart(error) }
        if let reasonToStop {
            kill(settings.isInteractive ? process.id : -process.id, SIGTERM)
            throw reasonToStop
        }
        guard process.wait() == 0 else {
            throw isCancelled() ? .cancelled : .refused(summary(of: String(utf8: heard.errors)))
        }
        return String(utf8: heard.output)
    }

    private func brokenLimit(in heard: Subprocess.Transcript, silentSeconds: Int) -> RemoteError? {
        let isOverlong = max(heard.output.count, heard.errors.count) > HostLimits.replyBytes
        if isOverlong { return HostLimits.overlongReply(from: settings.address.url) }
        let isSilent = ContinuousClock.now - heard.lastHeard > .seconds(silentSeconds)
        return isSilent ? .fatal("\(settings.address.url) did not answer for \(silentSeconds) seconds") : nil
    }

    private func command(_ arguments: [String]) -> [String] {
        var options = Self.fixedConfiguration.map { "\($0)=\($1)" }.sorted()
        if let origin = settings.address.webOrigin {
            if settings.token != nil {
                // The empty value drops the user's helpers, which would store the token.
                options += ["credential.helper=", "credential.\(origin).helper=\(Self.tokenHelper)"]
            } else if let user = settings.user {
                options.append("credential.\(origin).username=\(user)")
            }
        }
        let places = arguments[0] == "init" ? [] : ["-C", workTree, "--git-dir", repository, "--work-tree", workTree]
        return ["git"] + places + options.flatMap { ["-c", $0] } + arguments
    }

    private var environment: [String: String?] {
        var variables: [String: String?] = ["LC_ALL": "C"]
        for name in Self.inheritedPlaces { variables.updateValue(nil, forKey: name) }
        if let token = settings.token {
            variables["APUS_GIT_USER"] = settings.user ?? "x-access-token"
            variables["APUS_GIT_SECRET"] = token
        }
        guard !settings.isInteractive else { return variables }
        let noQuestions: [String: String?] = [
            "GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never", "SSH_ASKPASS": "false",
            "SSH_ASKPASS_REQUIRE": "force",
        ]
        return variables.merging(noQuestions) { $1 }
    }

    /// What git complained of, without its progress, its advice or the token.
    private func summary(of errors: String) -> String {
        let text = settings.token.map { errors.replacing($0, with: "***") } ?? errors
        let noise = /(remote: )?(hint:|Enumerating |Total |Delta compression|To |[A-Za-z ]+: +\d+%)|.*askpass/
        let lines = text.split(whereSeparator: \.isNewline).filter { $0.prefixMatch(of: noise) == nil }
        return lines.prefix(6).map { String($0).trimmed.printable }.joined(separator: " ")
    }

    private static func cannotStart(_ error: FileError) -> RemoteError {
        .fatal(error.description, help: "a target of type git needs the git program")
    }
}
