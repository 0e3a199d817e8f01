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
        "git": [
            "message": "m|msg|message", "name": "name|user|userName", "email": "email|userEmail", "token": "token",
        ],
    ]
    /// Keys of ours that work in any entry.
    private static let sharedKeys = [
        "ignore", "history", "timeout", "cname", "address", "known_hosts", "password_env", "passphrase_env",
        "token_env",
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
        set("type", to: type == "ftpsync" ? "ftp" : type, from: source["type"] ?? source)
        if type != "git", values["remote"] == nil { set("remote", to: "/", from: source) }
        if source["ignore_hidden.public|ignore_hidden"]?.text == "true" {
            let hidden = Node(.scalar(".*", isQuoted: true), at: source.location)
            values["ignore"] = Node(.list((values["ignore"]?.items ?? []) + [hidden]), at: source.location)
        }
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
        guard Self.keys[type] != nil else {
            throw Diagnostics([
                .error(
                    "apus cannot deploy an entry of type '\(type.printable)'", at: source["type"]?.location,
                    help: "it reads git, sftp and ftpsync entries; name one of those, as in 'apus deploy git', or "
                        + "write deploy/production.yml, which also takes ftps, s3 and folder")
            ])
        }
        if let pattern = source["ignore_pattern"] {
            throw Diagnostics([
                .error(
                    "apus does not read 'ignore_pattern', and would publish what it hides", at: pattern.location,
                    help: "replace it with 'ignore' and a list of patterns such as *.psd")
            ])
        }
        if let clear = source["clear"], clear.text == "true" {
            warnings.append(.notice("'clear' has no effect: apus deletes only files that it wrote", at: clear.location))
        }
        if let folders = source["extend_dirs"] {
            let help = "move those folders into the source folder, and list them in skip_render"
            warnings.append(.warning("apus does not send 'extend_dirs'", at: folders.location, help: help))
        }
        if let agent = source["agent"], agent.text?.hasPrefix("$") != true {
            warnings.append(.notice("apus uses the agent that SSH_AUTH_SOCK names", at: agent.location))
        }
        let entries = values.sorted { $0.key < $1.key }.map { Node.Entry(key: $0, value: $1) }
        return try DeployTarget(node: Node(.map(entries), at: source.location), warnings: &warnings)
    }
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
