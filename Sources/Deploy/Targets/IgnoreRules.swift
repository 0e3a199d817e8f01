import Support

/// A target's `ignore` patterns, read as in `.gitignore`: a pattern without a slash in it matches a name at any
/// depth, and one that matches a folder covers all that it holds.
struct IgnoreRules {
    private let globs: [Glob]

    init(_ patterns: [String]) {
        globs = patterns.flatMap { pattern in
            let pattern = pattern.removing(suffix: "/") ?? pattern
            let anchored = pattern.removing(prefix: "/") ?? pattern.removing(prefix: "./") ?? pattern
            return pattern.utf8.contains(UInt8(ascii: "/")) ? [Glob(anchored)] : [Glob(pattern), Glob("**/" + pattern)]
        }
    }

    func covers(_ path: RelativePath) -> Bool {
        !globs.isEmpty && (path.ancestors + [path]).contains(where: globs.match)
    }
}
