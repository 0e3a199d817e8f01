import LenientCoding
import Support

extension DeployTarget {
    var gitAddress: GitAddress { GitAddress(repo?.value ?? "") }

    var gitBranch: String { branch?.value.withoutInvisibles.trimmed.nonEmpty ?? gitAddress.defaultBranch }

    /// Hexo's way to name a variable is `token: $NAME`.
    var tokenVariable: String? { tokenEnv ?? token?.value.removing(prefix: "$") }

    var gitProblems: [Diagnostic] {
        var found: [Diagnostic] = []
        if gitAddress.url.hasPrefix("-") || gitAddress.url.utf8.contains(where: { $0 < 32 }) {
            found.append(.error("this is not the address of a repository", at: repo?.location))
        }
        if !GitAddress.isBranchName(gitBranch) {
            found.append(.error("git does not allow this name for a branch", at: branch?.location))
        }
        if let kept = gitAddress.secret != nil ? repo : tokenVariable == nil && token?.value != "" ? token : nil {
            let help = "remove it, and set APUS_GIT_TOKEN"
            found.append(.warning("a token is kept in this file", at: kept.location, help: help))
        }
        return found
    }
}

extension DeployContext {
    func gitSettings(of target: DeployTarget) throws(Diagnostic) -> GitSettings {
        var address = target.gitAddress
        if address.isLocal { address = GitAddress(Files.resolve(address.url, from: siteRoot)) }
        let cache = "\(stateFolder)/git/\(ContentHash(of: "\(address.url) \(target.gitBranch)").hex.prefix(16))"
        var settings = GitSettings(
            address: address, branch: target.gitBranch, cacheFolder: cache, user: target.user?.value ?? address.user,
            authorName: target.name?.nonEmpty, authorEmail: target.email?.nonEmpty, isInteractive: askSecret != nil)
        if let message = target.message?.nonEmpty { settings.message = message }
        if let timeout = target.timeout { settings.timeoutSeconds = timeout.value }
        guard address.webOrigin != nil else { return settings }
        if let variable = target.tokenVariable {
            settings.token = environment[variable]?.trimmed.nonEmpty
            guard settings.token != nil else { throw .error("there is no token in \(variable)", help: "set it") }
        } else {
            settings.token =
                target.token?.value.nonEmpty ?? address.secret ?? environment["APUS_GIT_TOKEN"]?.trimmed.nonEmpty
        }
        guard !((settings.user ?? "") + (settings.token ?? "")).utf8.contains(where: { $0 < 32 }) else {
            throw .error("the login for \(address.url) holds a control character")
        }
        return settings
    }
}
