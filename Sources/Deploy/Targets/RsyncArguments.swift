import LenientCoding
import Support

/// The `args` of a Hexo entry of type `rsync`, as far as a deploy over SFTP can keep to them.
struct RsyncArguments {
    /// These choose how rsync works or talks, or ask for what apus does anyway.
    private static let harmless: Set<String> = [
        "--archive", "--recursive", "--verbose", "--quiet", "--compress", "--progress", "--partial", "--checksum",
        "--human-readable", "--stats", "--itemize-changes", "--times", "--no-times", "--omit-dir-times", "--no-perms",
        "--no-owner", "--no-group", "--delete", "--delete-after", "--delete-before", "--delete-during",
        "--delete-delay", "--delay-updates", "--ignore-errors", "--whole-file",
    ]

    /// As patterns for `ignore`.
    private(set) var excluded: [String] = []
    private(set) var isDryRun: Bool = false

    init(_ node: Node?) throws(Diagnostic) {
        guard let node else { return }
        guard let text = node.text else { throw .error("'args' takes one line of text", at: node.location) }
        var words = text.matches(of: /(?:'[^']*'|"[^"]*"|\S)+/).map { String($0.0.filter { !"'\"".contains($0) }) }[...]
        while let word = words.popFirst() {
            if let pattern = word == "--exclude" ? words.popFirst() : word.removing(prefix: "--exclude=") {
                excluded.append(try Self.ignorePattern(for: pattern, at: node.location))
            } else if word == "--dry-run" {
                isDryRun = true
            } else if word.wholeMatch(of: /-[acPhinOqrtvWz]+/) != nil {
                if word.contains("n") { isDryRun = true }
            } else if !Self.harmless.contains(word) {
                let name = String(word.prefix { $0 != "=" }).printable
                throw .error(
                    "apus deploys this entry over SFTP, and cannot keep to rsync's '\(name)'", at: node.location,
                    help: "remove it from 'args'; list files to leave alone under 'ignore', and put ssh's options in "
                        + "~/.ssh/config")
            }
        }
    }

    /// Unlike `ignore`, rsync matches a pattern with a slash inside at any depth.
    private static func ignorePattern(for written: String, at place: SourceLocation) throws(Diagnostic) -> String {
        let pattern = written.removing(suffix: "/***") ?? written
        let crossesFoldersInName = pattern.pieces(separatedBy: "/").contains { $0 != "**" && $0.contains("**") }
        guard !pattern.isEmpty, !crossesFoldersInName, !pattern.contains(/\\|\[:|^[-+]\s/) else {
            throw .error(
                "apus cannot read the pattern '\(written.printable)' as rsync does", at: place,
                help: "remove it from 'args', and list those files under 'ignore'")
        }
        return pattern.hasPrefix("/") ? pattern : "**/" + pattern
    }
}
