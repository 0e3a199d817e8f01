import LenientCoding
import Support

/// What a Hexo site's `package.json` depends on. Often nothing else says which plugins it used.
package struct InstalledPackages: Sendable {
    /// In the order written, each with where it is written.
    package private(set) var all: [Located<String>] = []
    package private(set) var warnings: [Diagnostic] = []

    static let fileName: String = "package.json"

    init() {}

    /// A file that cannot be read gives a warning and no packages.
    init(in files: SiteFiles) {
        guard files.kind(of: Self.fileName) == .file else { return }
        do {
            let file = try files.text(at: Self.fileName, notices: &warnings)
            let manifest = try Node.parse(file, warnings: &warnings)
            let entries = ["dependencies", "devDependencies"].flatMap { manifest[$0]?.entries ?? [] }
            all = entries.map { Located($0.key, at: file.location($0.keyRange)) }
        } catch {
            var warning = error.asWarning
            warning.help = "mend it, so that apus can tell which plugins the site used"
            warnings.append(warning)
        }
    }

    package func contains(_ name: String) -> Bool { all.contains { $0.value == name } }
}
