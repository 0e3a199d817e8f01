import LenientCoding
import Support

/// When git first saw each post.
enum GitDates {
    /// By path below the source folder, following renames. Empty if git or a repository is missing.
    static func firstCommits(in site: SiteFolder) -> [RelativePath: WrittenDate] {
        let posts = site.layout.postsFolder
        let command = [
            "git", "-C", site.sourceFolder / posts, "log", "--reverse", "--relative", "-z", "-M", "--diff-filter=AR",
            "--name-status", "--no-show-signature", "--format=%x01%aI", "--", ".",
        ]
        guard let log = try? Subprocess.run(command), log.status == 0 else { return [:] }
        var fields = log.output.split(separator: 0).map { String(utf8: $0) }[...]
        var dates: [RelativePath: WrittenDate] = [:]
        var committed: WrittenDate?
        func nextPath() -> RelativePath? {
            fields.popFirst().flatMap { RelativePath($0.composed) }.map(posts.appending)
        }
        while let field = fields.popFirst()?.trimmed {
            if let date = field.removing(prefix: "\u{1}") {
                committed = WrittenDate(date)
            } else {
                let earlier = field.hasPrefix("R") ? nextPath().flatMap { dates[$0] } : nil
                if let path = nextPath() { dates[path] = earlier ?? dates[path] ?? committed }
            }
        }
        return dates
    }
}
