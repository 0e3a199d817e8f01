/// Where an output folder holds a file whose own name its disk cannot tell from another's, as a Mac's disk takes
/// `tags/ios` for `tags/iOS`. A build writes the file there, and a deploy sends it under its own name.
package enum SpareName {
    package static let folder: RelativePath = RelativePath(literal: ".apus-case")

    /// Each such file has a folder to itself, so it meets no other.
    package static func of(_ path: RelativePath) -> RelativePath {
        RelativePath("\(folder)/\(ContentHash(of: path.string).hex.prefix(16))/\(path)") ?? path
    }

    /// The name that a file of an output folder is published under.
    package static func published(_ name: RelativePath) -> RelativePath {
        guard let below = name.relative(to: folder),
            let path = RelativePath(below.segments.dropFirst().joined(separator: "/")), of(path) == name
        else { return name }
        return path
    }

    /// Those of `paths` that a disk which ignores case could not hold as they are spelt, given the earlier ones.
    package static func needed(among paths: some Sequence<RelativePath>) -> Set<RelativePath> {
        // Strings that differ only in how accents are composed are equal, as they are on such a disk.
        var spellings: [String: RelativePath] = [:]
        var spare = Set<RelativePath>()
        for path in paths {
            let names = (path.ancestors + [path]).map { (key: $0.string.lowercased(), spelling: $0) }
            if names.allSatisfy({ spellings[$0.key] ?? $0.spelling == $0.spelling }) {
                for name in names { spellings[name.key] = name.spelling }
            } else {
                spare.insert(path)
            }
        }
        return spare
    }
}
