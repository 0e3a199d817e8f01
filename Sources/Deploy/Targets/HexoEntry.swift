import LenientCoding
import Support

/// One place that the `deploy:` of a Hexo site's settings names, in the keys of a deploy target.
struct HexoEntry {
    /// Hexo's key or keys for each of ours.
    private static let keys: [String: KeyValuePairs<String, String>] = [
        "ftpsync": [
            "host": "host", "port": "port", "user": "user", "password": "pass|password", "remote": "remote",
            "connections": "connections",
        ],
        "sftp": [
            "host": "host", "port": "port", "user": "user", "password": "pass|password", "remote": "remotePath",
            "identity_file": "privateKey", "passphrase": "passphrase",
        ],
        "rsync": ["host": "host", "port": "port", "user": "user", "remote": "root", "identity_file": "key"],
        "git": [
            "message": "m|msg|message", "name": "name|user|userName", "email": "email|userEmail", "token": "token",
        ],
    ]
    /// Keys of ours that work in any entry.
    private static let sharedKeys = [
        "ignore", "history", "timeout", "cname", "address", "known_hosts", "password_env", "passphrase_env",
        "token_env", "from", "url", "domains", "in_place",
    ]
    /// The deployers' other keys: read below, or about nothing but their logs and the order of their work.
    private static let otherKeys: [String: [String]] = [
        "ftpsync": ["clear"],
        "sftp": ["agent", "forceUpload", "concurrency"],
        "rsync": ["args", "rsh", "progress", "ignore_errors", "create_before_update"],
        "git": ["repo", "repository", "branch", "silent"],
    ]
    private static let commonKeys = [
        "type", "verbose", "dryrun", "dry_run", "delete", "ignore_hidden", "ignore_pattern", "extend_dirs",
    ]
    let type: String
    private let source: Node
    private var values: [String: Node] = [:]

    /// An entry without a type is what a new Hexo site has, and names no place.
    static func all(in deploy: Node?, environment: [String: String]) -> [HexoEntry] {
        (deploy?.items ?? []).flatMap { node -> [HexoEntry] in
            guard let type = node["type"]?.text?.withoutInvisibles.trimmed.lowercased().nonEmpty else { return [] }
            let entry = HexoEntry(type: type, source: node)
            return type == "git" ? entry.perRepository(default: environment["HEXO_DEPLOYER_REPO"]) : [entry]
        }
    }

    private init(type: String, source: Node) {
        self.type = type
        self.source = source
        for (ours, theirs) in Self.keys[type] ?? [:] { values[ours] = source[theirs] }
        for key in Self.sharedKeys { values[key] = source[key] }
        set("type", to: ["ftpsync": "ftp", "rsync": "sftp"][type] ?? type, from: source["type"] ?? source)
        if ["ftpsync", "sftp"].contains(type), values["remote"] == nil { set("remote", to: "/", from: source) }
    }

    /// Hexo's git deployer leaves them out unless told otherwise, for all folders or for `public`.
    private var ignoresHiddenFiles: Bool {
        guard let setting = source["ignore_hidden.public|ignore_hidden"], setting.text != nil else {
            return type == "git"
        }
        return !setting.saysNo
    }

    private mutating func set(_ key: String, to text: String, from origin: Node) {
        values[key] = Node(.scalar(text, isQuoted: true), at: origin.location)
    }

    private func perRepository(default fallback: String?) -> [HexoEntry] {
        let written =
            source["repo|repository"] ?? fallback.map { Node(.scalar($0, isQuoted: true), at: source.location) }
        guard let repo = written else { return [self] }
        if repo.text != nil { return [aimed(at: repo, branch: source["branch"])] }
        // As in Hexo, the entry's own `branch` counts only beside a plain address.
        let several = repo.entries.isEmpty || repo["url"] != nil ? repo.items : repo.entries.map(\.value)
        return several.isEmpty ? [self] : several.map { aimed(at: $0, branch: $0["branch"]) }
    }

    private func aimed(at repo: Node, branch: Node?) -> HexoEntry {
        var entry = self
        let origin = repo["url"] ?? repo
        guard let text = origin.text else { return entry }
        let parts = repo.text == nil ? [text] : text.pieces(separatedBy: ",").map(\.trimmed)
        entry.set("repo", to: parts.first ?? "", from: origin)
        entry.set("branch", to: parts.dropFirst().first ?? GitAddress(parts.first ?? "").hexoBranch, from: origin)
        if let branch, branch.text != "" { entry.values["branch"] = branch }
        if let token = repo["token"] { entry.values["token"] = token }
        return entry
    }

    func target(warnings: inout [Diagnostic]) throws(Diagnostics) -> DeployTarget {
        let arguments: RsyncArguments
        do {
            try refuseWhatCannotBeKept()
            arguments = try RsyncArguments(type == "rsync" ? source["args"] : nil)
        } catch {
            throw Diagnostics([error])
        }
        warnings += remarks
        var values = values
        let added = (arguments.excluded + (ignoresHiddenFiles ? [".*"] : [])).map {
            Node(.scalar($0, isQuoted: true), at: source.location)
        }
        if !added.isEmpty {
            values["ignore"] = Node(.list((values["ignore"]?.items ?? []) + added), at: source.location)
        }
        let entries = values.sorted { $0.key < $1.key }.map { Node.Entry(key: $0, value: $1) }
        var target = try DeployTarget(node: Node(.map(entries), at: source.location), warnings: &warnings)
        if arguments.isDryRun { target.restraints.dryRunOnly = source["args"]?.location }
        if let dryRun = source["dryrun|dry_run"], !dryRun.saysNo { target.restraints.dryRunOnly = dryRun.location }
        if let delete = source["delete"], delete.saysNo { target.restraints.noDeleting = delete.location }
        return target
    }

    private var unknownKeys: [Node.Entry] {
        let translated = (Self.keys[type] ?? [:]).flatMap { $0.value.pieces(separatedBy: "|") }
        let own = translated + Self.otherKeys[type, default: []]
        let known = Set((own + Self.sharedKeys + Self.commonKeys).map(foldedKey))
        return source.entries.filter { !$0.value.isEmpty && !known.contains(foldedKey($0.key)) }
    }

    private func refuseWhatCannotBeKept() throws(Diagnostic) {
        guard Self.keys[type] != nil else {
            throw .error(
                "apus cannot deploy an entry of type '\(type.printable)'", at: source["type"]?.location,
                help: "it reads git, sftp, rsync and ftpsync entries; name one of those, as in 'apus deploy git', or "
                    + "write deploy/production.yml, which also takes ftps, s3 and folder")
        }
        let useIgnore = "replace it with 'ignore' and a list of patterns such as *.psd"
        if let pattern = source["ignore_pattern"] {
            throw .error(
                "apus does not read 'ignore_pattern', and would publish what it hides", at: pattern.location,
                help: useIgnore)
        }
        // Forks of the deployers have such keys.
        for entry in unknownKeys where !entry.value.saysNo {
            let key = entry.key.lowercased()
            let message = "apus does not read '\(entry.key.printable)', and would do what it forbids"
            if key.contains(/exclude|include|ignore|filter/) {
                throw .error(message, at: entry.value.location, help: useIgnore)
            }
            if type == "ftpsync", key.contains(/secure|tls|ssl/) {
                throw .error(message, at: entry.value.location, help: "write deploy/production.yml with 'type: ftps'")
            }
        }
        for pattern in source["ignore"]?.items ?? [] where pattern.text?.contains(/^!|[?*+@!]\(/) == true {
            throw .error(
                "apus does not read '!' or groups such as +(a|b) in a pattern", at: pattern.location,
                help: "list what to leave out, with *, **, ? and {a,b}")
        }
        if type == "rsync" { try checkRsyncConnection() }
    }

    private func checkRsyncConnection() throws(Diagnostic) {
        guard let root = source["root"], root.text?.nonEmpty != nil else {
            throw .error("an entry of type rsync needs 'root'", at: source["type"]?.location)
        }
        if root.text?.hasPrefix(":") == true {
            throw .error(
                "apus cannot deploy to an rsync daemon", at: root.location,
                help: "set 'root' to the folder's path, for a user who may log in by SFTP")
        }
        if let shell = source["rsh"], shell.text?.pieces(separatedBy: "/").last != "ssh" {
            throw .error(
                "apus connects only through plain ssh", at: shell.location,
                help: "remove 'rsh', and put its options in ~/.ssh/config")
        }
    }

    /// One for each key that has no effect.
    private var remarks: [Diagnostic] {
        var remarks = unknownKeys.map {
            Diagnostic.warning("apus does not read '\($0.key.printable)'", at: $0.value.location, help: "remove it")
        }
        let reasons: KeyValuePairs = [
            "clear": "apus deletes only files that it wrote", "forceUpload": "apus compares files by their content",
            "concurrency": "apus sends everything over one connection",
        ]
        for (key, reason) in reasons {
            guard Self.otherKeys[type, default: []].contains(key), let value = source[key], !value.saysNo else {
                continue
            }
            remarks.append(.notice("'\(key)' has no effect: \(reason)", at: value.location))
        }
        if let folders = source["extend_dirs"] {
            let help = "move those folders into the source folder, and list them in skip_render"
            remarks.append(.warning("apus does not send 'extend_dirs'", at: folders.location, help: help))
        }
        if let agent = source["agent"], agent.text?.hasPrefix("$") != true {
            remarks.append(.notice("apus uses the agent that SSH_AUTH_SOCK names", at: agent.location))
        }
        return remarks
    }
}

extension Node {
    fileprivate var saysNo: Bool { ["false", "no", "off", "0"].contains(text?.lowercased() ?? "") }
}

extension TargetFile {
    /// The targets that the `deploy:` of a Hexo site names, in order: all of them, or those with a name or type.
    ///
    /// Each is named for its type, as `git`, `git-2`. Fails if any is unfit. No diagnostic quotes the settings.
    static func fromHexo(
        _ deploy: Node?, named wanted: String?, environment: [String: String], warnings: inout [Diagnostic]
    ) throws(Diagnostics) -> [TargetFile] {
        var files: [TargetFile] = []
        var found: [Diagnostic] = []
        var counts: [String: Int] = [:]
        for entry in HexoEntry.all(in: deploy, environment: environment) {
            let number = counts[entry.type, default: 0] + 1
            counts[entry.type] = number
            let name = number == 1 ? entry.type : "\(entry.type)-\(number)"
            guard wanted == nil || wanted == name || wanted == entry.type else { continue }
            do { files.append(TargetFile(name: name, target: try entry.target(warnings: &found))) } catch {
                found += error.all
            }
        }
        for index in found.indices { found[index].quotesSource = false }
        guard !found.hasErrors else { throw Diagnostics(found) }
        warnings += found
        return files
    }

    /// The types of the entries in the `deploy:` of a Hexo site.
    static func hexoTypes(in deploy: Node?) -> [String] {
        Set(HexoEntry.all(in: deploy, environment: [:]).map(\.type)).sorted()
    }
}
