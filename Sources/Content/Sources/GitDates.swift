import LenientCoding
import Support

/// When git first saw each post, following renames.
struct GitDates {
    enum Answer {
        case date(WrittenDate)
        /// There is no repository, or the post has not been committed.
        case uncommitted
        /// A repository may hold the date, but cannot tell it.
        case unavailable(cause: String, fix: String)
    }

    private var answers: [RelativePath: Answer] = [:]
    private var otherwise = Answer.uncommitted

    /// By path below the source folder.
    subscript(path: RelativePath) -> Answer { answers[path] ?? otherwise }

    init(of site: SiteFolder) {
        let posts = site.layout.postsFolder
        let folder = site.sourceFolder / posts
        do {
            let isShallow = try Self.git(["rev-parse", "--is-shallow-repository"], in: folder).starts(with: "true".utf8)
            // A repository without a commit has no HEAD yet.
            let arguments = [
                "log", "--reverse", "--relative", "-z", "-M", "--diff-filter=AR", "--name-status", "--root",
                "--no-show-signature", "--format=%x01%aI %P", "--ignore-missing", "HEAD", "--", ".",
            ]
            read(log: try Self.git(arguments, in: folder), of: posts, isShallow: isShallow)
        } catch {
            guard let repository = Self.repository(holding: folder) else { return }
            let fix =
                error.message.contains("dubious ownership")
                ? "if you trust the repository, run: git config --global --add safe.directory '\(repository)'"
                : "see that 'git log' works in \(repository)"
            otherwise = .unavailable(cause: error.message, fix: fix)
        }
    }

    private mutating func read(log: Bytes, of posts: RelativePath, isShallow: Bool) {
        var fields = log.split(separator: 0).map { String(utf8: $0) }[...]
        var committed: Answer?
        func nextPath() -> RelativePath? {
            fields.popFirst().flatMap { RelativePath($0.composed) }.map(posts.appending)
        }
        while let field = fields.popFirst()?.trimmed {
            if let dateAndParents = field.removing(prefix: "\u{1}")?.pieces(separatedBy: " ") {
                // The oldest commit of a shallow clone seems to add every file that it holds.
                let isCutOff = isShallow && dateAndParents.count == 1
                committed =
                    isCutOff
                    ? .unavailable(
                        cause: "the clone is shallow",
                        fix: "run 'git fetch --unshallow', or in GitHub Actions check out with 'fetch-depth: 0'")
                    : dateAndParents.first.flatMap { WrittenDate($0) }.map(Answer.date)
            } else {
                let earlier = field.hasPrefix("R") ? nextPath().flatMap { answers[$0] } : nil
                if let path = nextPath() { answers[path] = earlier ?? answers[path] ?? committed }
            }
        }
    }

    private static func git(_ arguments: [String], in folder: String) throws(Diagnostic) -> Bytes {
        let outcome: Subprocess.Outcome
        do { outcome = try Subprocess.run(["git", "-C", folder] + arguments, environment: ["LC_ALL": "C"]) } catch {
            throw .error(error.description)
        }
        guard outcome.status == 0 else {
            let said = outcome.errors.pieces(separatedBy: "\n").first ?? "git ended with status \(outcome.status)"
            throw .error((said.removing(prefix: "fatal: ") ?? said).printable)
        }
        return outcome.output
    }

    /// The nearest folder with a `.git`, found without git's help.
    private static func repository(holding start: String) -> String? {
        let folders = sequence(first: start) { folder in
            let parent = Files.parent(of: folder)
            return parent.utf8.count < folder.utf8.count ? parent : nil
        }
        return folders.first { Files.isFile($0 + "/.git") || Files.isFile($0 + "/.git/HEAD") }
    }
}
