import Content
import Foundation
import Support

/// The files of the site's theme, laid over those of the built-in one.
package struct ThemeFiles: Sendable {
    package enum File: Sendable {
        case own(SourceEntry)
        case builtIn(Bytes)

        func hash() throws(FileError) -> ContentHash {
            switch self {
            case .own(let entry): try ContentHash(ofFile: entry.diskPath)
            case .builtIn(let bytes): ContentHash(of: bytes)
            }
        }
    }

    package static let builtIn: [RelativePath: Bytes] = embeddedThemeFiles.reduce(into: [:]) { files, file in
        if let path = RelativePath(file.path) { files[path] = Data(base64Encoded: file.base64).map { Bytes($0) } }
    }

    /// The theme's own files, by their paths in its folder.
    private(set) var own: [RelativePath: SourceEntry] = [:]
    /// What a JavaScript theme would have published from its `source` folder.
    package private(set) var inherited: [SourceEntry] = []
    private(set) var diagnostics: [Diagnostic] = []

    init(of site: SiteFolder) {
        let name = site.settings.themeName
        let folder = "themes/" + name
        if let old = JavaScriptTheme(of: site) {
            inherited = old.files
            diagnostics.append(
                .notice(
                    "'\(name)' is a JavaScript theme, which apus cannot run; the built-in theme is used",
                    path: site.layout.settingsFile, help: "set 'theme: default' to hide this notice"))
        } else if RelativePath(name)?.name == name, site.files.kind(of: folder) == .folder {
            let scan = FolderScan(folder, of: site) { $0.name.hasPrefix(".") || $0.name == "node_modules" }
            own = Dictionary(scan.files.map { ($0.path, $0) }) { first, _ in first }
            diagnostics = scan.diagnostics
        } else if name != "default" {
            let installed = ((try? Files.entries(in: site.root + "/themes")) ?? []).map(\.name)
            diagnostics.append(
                .error(
                    "there is no theme '\(name)' in themes/", at: site.settings.theme.location,
                    help: suggestion(for: name, in: installed + ["default"])
                        ?? "write 'theme: default' for the built-in one"))
        }
    }

    /// What either theme has below `folder`, by paths from there, in order.
    package func files(in folder: StaticString) -> [(path: RelativePath, file: File)] {
        let all = Self.builtIn.mapValues(File.builtIn).merging(own.mapValues(File.own)) { _, own in own }
        let below = all.compactMap { path, file in path.relative(to: RelativePath(literal: folder)).map { ($0, file) } }
        return below.sorted { $0.0 < $1.0 }
    }

    static func builtInText(_ path: RelativePath) -> SourceFile? {
        builtIn[path].map { SourceFile(path: "(built in) themes/default/" + path.string, bytes: $0) }
    }
}
