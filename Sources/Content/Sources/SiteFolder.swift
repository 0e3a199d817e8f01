import LenientCoding
import Support

/// A site on disk, with its settings read.
package final class SiteFolder: Sendable {
    /// Absolute, with links resolved.
    package let root: String
    package let layout: Layout
    package let settings: Settings
    /// The whole settings file, for the keys that other stages and themes read.
    package let settingsNode: Node
    package let address: SiteAddress
    package let warnings: [Diagnostic]

    /// The root of the nearest site at or above `folder`.
    package static func find(atOrAbove folder: String) -> String? {
        var current = Files.resolve(folder)
        // A Hexo theme has a `_config.yml` of its own, but it is no site.
        while layout(at: current) == nil
            || Files.parent(of: current).hasSuffix("/themes") && Files.isFolder(current + "/layout")
        {
            guard current != "/" else { return nil }
            current = Files.parent(of: current)
        }
        return current
    }

    package static func layout(at root: String) -> Layout? {
        [Layout.apus, .hexo].first { Files.isFile(root + "/" + $0.settingsFile) }
    }

    package init(root: String) throws(Diagnostics) {
        self.root = Files.resolve(root)
        guard let layout = Self.layout(at: self.root) else {
            throw Diagnostics([
                .error("there is no site.yml or _config.yml here", path: root, help: "run 'apus init' to start a site")
            ])
        }
        self.layout = layout
        var warnings: [Diagnostic] = []
        do {
            let file = try Self.readSettings(
                self.root + "/" + layout.settingsFile, name: layout.settingsFile, notices: &warnings)
            settingsNode = try Node.parse(file, vocabulary: Settings.vocabulary, warnings: &warnings)
            let plain = settingsNode.withProse(at: ["subtitle", "description", "author"])
            settings = try LenientDecoder(defaults: layout.defaults, checksSpelling: true)
                .decode(Settings.self, from: plain, warnings: &warnings)
            address = try SiteAddress(settings, warnings: &warnings)
        } catch {
            throw Diagnostics(warnings + Diagnostics(wrapping: error).all)
        }
        self.warnings = warnings
    }

    /// The settings name the language that decides their own encoding, so that key is looked for first.
    private static func readSettings(_ path: String, name: String, notices: inout [Diagnostic]) throws(Diagnostic)
        -> SourceFile
    {
        let raw = String(utf8: (try? Files.read(path, limit: SourceFile.sizeLimit)) ?? [])
        let language = raw.firstMatch(of: /(?i)language\W+(\w[\w-]*)/).map { String($0.1) }
        return try SourceFile.read(
            path, name: name, legacyEncoding: legacyEncoding(for: language ?? ""), notices: &notices)
    }

    package var sourceFolder: String { Files.resolve(settings.sourceDir, from: root) }
    package var outputFolder: String { Files.resolve(settings.publicDir, from: root) }
    /// Where apus keeps what it knows about this site's output and deploys.
    package var stateFolder: String { root + "/.apus" }

    /// The site's first language, spelled as themes name their translations.
    package var language: String {
        let given = settings.language.first?.cleanedName.split { $0 == "," || $0 == " " }.first.map(String.init) ?? ""
        switch foldedKey(given) {
        case "", "default": return "en"
        case "zh", "cn", "zhcn", "zhhans", "zhhanscn", "zhch": return "zh-CN"
        case "zhtw", "zhhant", "zhhanttw": return "zh-TW"
        case "jp", "jajp": return "ja"
        default:
            let parts = given.split { $0 == "-" || $0 == "_" }
            return parts.enumerated().map { $0 == 0 ? $1.lowercased() : $1.count == 2 ? $1.uppercased() : String($1) }
                .joined(separator: "-")
        }
    }

    /// Reads a text file of the site, by its path from the root.
    package func read(_ name: String, notices: inout [Diagnostic]) throws(Diagnostic) -> SourceFile {
        try SourceFile.read(root + "/" + name, name: name, legacyEncoding: legacyEncoding, notices: &notices)
    }

    /// Reads a text file that a site need not have. A link that leads outside the site is skipped with a warning.
    package func readIfPresent(_ name: String, notices: inout [Diagnostic]) throws(Diagnostic) -> SourceFile? {
        guard Files.exists(root + "/" + name) else { return nil }
        guard holds(name) else {
            notices.append(.skippedLink(at: name, because: "leads outside the site"))
            return nil
        }
        return try read(name, notices: &notices)
    }

    /// Whether a path from the root stays in the site or its source folder once its links are followed.
    package func holds(_ name: String) -> Bool {
        [root, sourceFolder].contains { Files.path(Files.resolve(root + "/" + name), isWithin: $0) }
    }

    /// What a file that is not Unicode is taken to be.
    package var legacyEncoding: String? { Self.legacyEncoding(for: language) }

    private static func legacyEncoding(for language: String) -> String? {
        switch foldedKey(language) {
        case "zhtw", "zhhk", "zhhant": "BIG5"
        case "ja": "CP932"
        case let folded: folded.hasPrefix("zh") ? "GB18030" : nil
        }
    }
}
