import Support

/// A theme made for Hexo, which apus cannot run.
package struct JavaScriptTheme: Sendable {
    package let name: String
    /// What it would have published from its `source` folder. Posts may use its pictures.
    package let files: [SourceEntry]

    /// Nil if the site's theme is not of this kind.
    package init?(of site: SiteFolder) {
        name = site.settings.themeName
        let folder = "themes/" + name
        guard name != "default" else { return nil }
        let isForApus = ["templates", "static", "theme.yml"].contains { site.files.kind(of: folder + "/" + $0) != nil }
        let isForHexo =
            site.settings.conventions.expectsJavaScriptTheme || site.files.kind(of: folder + "/layout") == .folder
        guard isForHexo, !isForApus else { return nil }
        let isPlainName = RelativePath(name)?.name == name
        files = isPlainName ? FolderScan(folder + "/source", of: site) { $0.name.hasPrefix(".") }.files : []
    }

    /// Such a theme has a `_config.yml` of its own, but it is no site.
    static func isInstalled(at folder: String) -> Bool {
        Files.parent(of: folder).hasSuffix("/themes") && Files.isFolder(folder + "/layout")
    }
}
