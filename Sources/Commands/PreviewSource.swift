import Content
import Generator
import Preview
import Support

extension PreviewSource {
    /// Fails only if there is no site at all; broken settings are shown in the preview until they are mended.
    init(siteAt given: String, options: BuildOptions) throws(Diagnostics) {
        let root = Files.resolve(given)
        if SiteFolder.layout(at: root) == nil { _ = try SiteFolder(root: given) }
        let settingsFiles = [Layout.apus, .hexo].map { root + "/" + $0.settingsFile }
        let cache = SiteCache()
        self.init(settings: WatchList(settingsFiles, followingLinksWithin: root)) {
            let folder = try SiteFolder(root: root)
            let inputs = WatchList(
                settingsFiles + folder.inputs, excluding: [folder.outputFolder], followingLinksWithin: root)
            return (inputs, { PreviewSite(Site(folder, options: options, cache: cache)) })
        }
    }
}

extension SiteFolder {
    /// All that a build reads besides the settings. Each folder that may be a link to outside the site is named.
    fileprivate var inputs: [String] {
        let (source, theme) = (settings.sourceDir, settings.theme.value.cleanedName)
        let named = [
            source, source / layout.postsFolder, source / layout.draftsFolder, "themes", "themes/" + theme,
            Redirect.fileName,
        ]
        return named.map { $0.hasPrefix("/") || $0.hasPrefix("~") ? Files.resolve($0) : root + "/" + $0 }
    }
}

extension PreviewSite {
    fileprivate init(_ site: Site) {
        self.init(root: site.folder.address.root, diagnostics: site.diagnostics) { path in
            site.routes[path] != nil
        } output: { path in
            site.output(at: path).map { output in
                switch output.content {
                case .bytes(let bytes): (.bytes(bytes), output.diagnostics)
                case .file(let diskPath): (.file(diskPath), output.diagnostics)
                }
            }
        }
    }
}
