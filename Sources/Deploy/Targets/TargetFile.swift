import LenientCoding
import Support

/// A deploy target with the name of its file.
package struct TargetFile: Sendable {
    package static var vocabulary: Vocabulary {
        Vocabulary(
            keys: ["type", "host", "port", "user", "remote", "repo", "branch", "bucket", "endpoint", "region", "from"],
            textKeys: ["password", "passphrase", "remote", "message"])
    }

    package let name: String
    package let target: DeployTarget

    init(name: String, target: DeployTarget) {
        self.name = name
        self.target = target
    }

    /// The files in `deploy/`, by target name.
    package static func all(inSiteAt root: String) -> [(name: String, path: String)] {
        ((try? Files.entries(in: root + "/deploy")) ?? []).compactMap { entry in
            let name = entry.name.removing(suffix: ".yml") ?? entry.name.removing(suffix: ".yaml")
            return entry.name.hasPrefix(".") ? nil : name.map { ($0, "deploy/" + entry.name) }
        }
    }

    /// Reads the target that is `named`; without a name, `production` or else the only one.
    ///
    /// `read` gives a file of the site by its path from `root`. No diagnostic quotes a line that may hold a secret.
    init(
        named wanted: String?, inSiteAt root: String, warnings: inout [Diagnostic],
        read: (String) throws -> SourceFile
    ) throws {
        let chosen = try Self.choose(wanted, from: Self.all(inSiteAt: root))
        let file = try read(chosen.path)
        let mayHoldSecret = String(utf8: file.bytes).lowercased().contains(/pass|token|secret|@/)
        func discreet(_ diagnostic: Diagnostic) -> Diagnostic {
            var diagnostic = diagnostic
            diagnostic.quotesSource = !mayHoldSecret
            return diagnostic
        }
        var found: [Diagnostic] = []
        do {
            let node = try Node.parse(file, vocabulary: Self.vocabulary, warnings: &found)
            target = try DeployTarget(node: node, warnings: &found)
        } catch {
            throw Diagnostics((found + Diagnostics(wrapping: error).all).map(discreet))
        }
        name = chosen.name
        warnings += found.map(discreet)
    }

    private static func choose(
        _ wanted: String?, from files: [(name: String, path: String)]
    ) throws(Diagnostic) -> (name: String, path: String) {
        if let file = files.first(where: { $0.name == wanted ?? "production" || $0.path == wanted }) { return file }
        if wanted == nil, files.count == 1 { return files[0] }
        let names = files.map(\.name)
        guard !names.isEmpty else {
            throw .error(
                "this site has no deploy target",
                help: "run 'apus connect', or write deploy/production.yml with type "
                    + "(\(HostType.list(HostType.allCases))) and its keys")
        }
        let choices = "the targets are: \(names.joined(separator: ", "))"
        guard let wanted else { throw .error("name the target to use", help: choices) }
        throw .error("there is no deploy/\(wanted).yml", help: suggestion(for: wanted, in: names) ?? choices)
    }
}
