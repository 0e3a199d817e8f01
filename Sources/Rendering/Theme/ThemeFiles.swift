import Content
import Foundation
import Support

/// The files of the site's theme, laid over those of the built-in one.
package struct ThemeFiles: Sendable {
    package static let builtIn: [RelativePath: Bytes] = embeddedThemeFiles.reduce(into: [:]) { files, file in
        if let path = RelativePath(file.path) { files[path] = Data(base64Encoded: file.base64).map { Bytes($0) } }
    }

    /// The theme's own files, by their paths in its folder.
    let own: [RelativePath: SourceEntry]
    /// What a JavaScript theme would have published from its `source` folder. Posts may use its pictures.
    let inherited: [SourceEntry]
    private(set) var diagnostics: [Diagnostic] = []

    init(of site: SiteFolder) {
        let setting = site.settings.theme
        let name = setting.value.cleanedName
        let folder = "themes/" + name
        let isPlainName = RelativePath(name).map { $0.parent == nil } ?? false
        let exists = isPlainName && Files.isFolder(site.root + "/" + folder)
        let isOurs = ["templates", "static", "theme.yml"].contains { Files.exists("\(site.root)/\(folder)/\($0)") }
        let isForHexo = !isOurs && (site.settings.hexoConventions || Files.isFolder("\(site.root)/\(folder)/layout"))
        if name != "default", isForHexo {
            own = [:]
            inherited = exists ? FolderScan(folder + "/source", of: site) { $0.name.hasPrefix(".") }.files : []
            diagnostics.append(
                .notice(
                    "'\(name)' is a JavaScript theme, which apus cannot run; the built-in theme is used",
                    path: site.layout.settingsFile, help: "set 'theme: default' to hide this notice"))
            return
        }
        inherited = []
        guard exists else {
            own = [:]
            let installed = ((try? Files.entries(in: site.root + "/themes")) ?? []).map(\.name)
            if name != "default" {
                diagnostics.append(
                    .error(
                        "there is no theme '\(name)' in themes/", at: setting.location,
                        help: suggestion(for: name, in: installed + ["default"])
                            ?? "write 'theme: default' for the built-in one"))
            }
            return
        }
        let scan = FolderScan(folder, of: site) { $0.name.hasPrefix(".") || $0.name == "node_modules" }
        own = Dictionary(scan.files.map { ($0.path, $0) }) { first, _ in first }
        diagnostics = scan.diagnostics
    }

    /// The paths below `folder` that either theme has, in order.
    func paths(in folder: StaticString) -> [RelativePath] {
        Set(Array(own.keys) + Self.builtIn.keys).compactMap { $0.relative(to: RelativePath(literal: folder)) }.sorted()
    }

    func ownText(_ path: RelativePath, notices: inout [Diagnostic]) throws(Diagnostic) -> SourceFile? {
        guard let entry = own[path] else { return nil }
        return try SourceFile.read(entry.diskPath, name: entry.name, notices: &notices)
    }

    static func builtInText(_ path: RelativePath) -> SourceFile? {
        builtIn[path].map { SourceFile(path: "(built in) themes/default/" + path.string, bytes: $0) }
    }

    func content(_ path: RelativePath) -> OutputContent? {
        own[path].map { .file($0.diskPath) } ?? Self.builtIn[path].map(OutputContent.bytes)
    }
}
