import Support

/// A file of the site that is published without a theme around it.
package struct StaticFile: Sendable {
    package let entry: SourceEntry
    package let path: RelativePath
    /// Whether it is published only when a post uses it.
    package let isAttachment: Bool
    /// Whether it is YAML that is published as JSON, and not copied.
    package let becomesJSON: Bool

    package init(entry: SourceEntry, path: RelativePath, isAttachment: Bool = false, becomesJSON: Bool = false) {
        self.entry = entry
        self.path = path
        self.isAttachment = isAttachment
        self.becomesJSON = becomesJSON
    }

    /// The tree's files, the assets of `posts`, and the attachments.
    static func all(in tree: SourceTree, posts: [Document], settings: Settings) -> [StaticFile] {
        let unrendered = settings.skipRender.map(Glob.init)
        var files = tree.files.map { entry in
            let isYAML = ["yml", "yaml"].contains(entry.path.fileExtension)
            guard isYAML, settings.conventions.publishesYAMLAsJSON, !unrendered.match(entry.path),
                let path = RelativePath(entry.path.withoutExtension + ".json")
            else { return StaticFile(entry: entry, path: entry.path) }
            return StaticFile(entry: entry, path: path, becomesJSON: true)
        }
        for post in tree.assets.isEmpty ? [] : posts {
            guard let folder = RelativePath(post.source.path.withoutExtension) else { continue }
            for asset in tree.assets[folder] ?? [] {
                let path = asset.path.relative(to: folder).flatMap { RelativePath(post.assetPrefix + $0.string) }
                if let path { files.append(StaticFile(entry: asset, path: path)) }
            }
        }
        for entry in tree.attachments {
            // Some hosts hide folders whose names start with an underscore.
            let shown = entry.path.segments.map { $0.removing(prefix: "_")?.nonEmpty ?? $0 }.joined(separator: "/")
            if let path = RelativePath("attachments/" + shown) {
                files.append(StaticFile(entry: entry, path: path, isAttachment: true))
            }
        }
        return compilingSass(files, settings: settings)
    }
}
