import LenientCoding
import Support

/// Publishes the files that are no pages.
struct HugoFiles {
    let source: SourceFolder
    let config: HugoConfig
    let draft: SiteDraft

    /// A theme's own static files serve its layouts, so only those that are used come along.
    func publishStatic(and content: HugoContent) throws(FileError) {
        let named = config.languages.flatMap { $0.settings.hugoTexts("staticDir") }.map(HugoConfig.folder)
        for path in source.files where path.name != ".DS_Store" {
            let below = (named.isEmpty ? ["static"] : named).compactMap { path.string.removing(prefix: $0 + "/") }.first
            guard let place = below.flatMap({ RelativePath($0) }), let diskPath = source.diskPath(of: path) else {
                continue
            }
            try draft.publish(diskPath, at: place)
        }
        for file in content.looseFiles {
            if let place = RelativePath(file.path) { try draft.publish(file.diskPath, at: place) }
        }
    }

    /// The address of a picture or other file that the site names, which is published if it is one of the assets.
    /// Nil if the site has no such file.
    func use(_ written: String) throws(FileError) -> String? {
        if written.contains("://") || written.hasPrefix("//") { return written }
        let name = HugoConfig.folder(written.percentDecoded)
        let assets = HugoConfig.folder(config.settings.hugoText("assetDir") ?? "assets")
        let folders = ["static", assets] + config.themes.flatMap { ["themes/\($0)/static", "themes/\($0)/assets"] }
        for name in [name, name.removing(prefix: "assets/")].compactMap({ $0 }) {
            let found = folders.compactMap { RelativePath($0 + "/" + name).flatMap(source.diskPath(of:)) }.first
            guard let found, let place = RelativePath(name) else { continue }
            try draft.publish(found, at: place)
            return "/" + name
        }
        return nil
    }

    /// Publishes the assets that a converted text names in its links and attributes.
    func useFiles(namedIn text: String) throws(FileError) {
        for word in Set(
            text.utf8.split { "()<>\"' \n".utf8.contains($0) }.filter { $0.contains(UInt8(ascii: ".")) }.compactMap {
                String($0)
            })
        {
            _ = try use(word)
        }
    }
}
