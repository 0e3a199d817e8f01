import LenientCoding
import Support

extension PostList {
    /// The error for two lists at one address, which points at the setting that put one of them there.
    func clash(with other: PostList, at path: RelativePath, settings: Node) -> Diagnostic {
        let keys = [folderSetting, other.folderSetting]
        let written = keys.lazy.compactMap { key in
            key.reduce(Optional(settings)) { $0?[$1] }.map { (key: key, node: $0) }
        }.first
        let blamed = (written?.key ?? folderSetting).joined(separator: ".")
        return .error(
            "\(blamed) puts \(other.title) and \(title) both at /\(path)", at: written?.node.location,
            help: "give \(blamed) a folder of its own")
    }

    /// The keys that lead to the setting for the list's folder.
    private var folderSetting: [String] {
        switch kind {
        case .home: ["index_generator", "path"]
        case .archive: ["archive_dir"]
        case .term(_, let taxonomy) where taxonomy.definition.termKind == "term":
            ["taxonomies", taxonomy.definition.key, "path"]
        case .term: [kind.name + "_dir"]
        }
    }

    private var title: String {
        switch kind {
        case .home: "the home page"
        case .archive: "the archive"
        case .term(let term, let taxonomy): "the \(kind.name) '\(taxonomy.terms[term].name)'"
        }
    }
}
