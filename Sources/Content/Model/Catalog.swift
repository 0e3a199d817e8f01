import LenientCoding
import Support

/// A file that is published as it is.
package struct StaticFile: Sendable {
    package let entry: SourceEntry
    package let path: RelativePath
    /// Whether it is published only when a post uses it.
    package let isAttachment: Bool

    package init(entry: SourceEntry, path: RelativePath, isAttachment: Bool = false) {
        self.entry = entry
        self.path = path
        self.isAttachment = isAttachment
    }
}

/// Everything that a site publishes from its source folder, read, dated and given an address.
///
/// A file that cannot be read is left out and reported, so that one run finds every problem.
package struct Catalog: Sendable {
    /// Newest first.
    package private(set) var posts: [Document] = []
    package private(set) var pages: [Document] = []
    package let tags: Taxonomy
    package let categories: Taxonomy
    package private(set) var files: [StaticFile] = []
    /// The files of `_data`, by their paths there without the extension.
    package private(set) var data: [Node.Entry] = []
    package let redirects: [Redirect]
    package private(set) var diagnostics: [Diagnostic]

    /// `now` is Unix time, which decides whether a post lies in the future.
    package init(
        _ tree: SourceTree, of site: SiteFolder, includesDrafts: Bool, now: Int, cache: DocumentCache = DocumentCache()
    ) {
        let settings = site.settings
        var diagnostics = tree.diagnostics
        var (dated, pageSources): ([DatedPost], [SourceDocument]) = ([], [])
        var dating = PostDating(site: site)
        let entries = tree.posts + tree.pages
        let secrets = PasswordProtection(site.settingsNode)
        for (index, result) in cache.documents(entries, of: site).enumerated() {
            switch result {
            case .failure(let problems):
                diagnostics += problems.all
            case .success(let source):
                guard includesDrafts || !source.isUnpublished else { continue }
                diagnostics += source.warnings
                if let warning = secrets.refusal(of: source) {
                    diagnostics.append(warning)
                } else if index < tree.posts.count {
                    dated.append(dating.date(source, modified: entries[index].stamp.modified, warnings: &diagnostics))
                } else {
                    pageSources.append(source)
                }
            }
        }
        let holdsFuture = !settings.future && !includesDrafts
        let seconds = dated.map(\.date.seconds)
        dated = dated.indices.filter { !holdsFuture || dated[$0].isDue(at: now, in: settings.timezone) }
            .sorted {
                seconds[$0] != seconds[$1] ? seconds[$0] > seconds[$1] : dated[$0].source.path < dated[$1].source.path
            }
            .map { dated[$0] }

        func categories(of posts: [DatedPost]) -> Taxonomy {
            Taxonomy(
                chains: posts.map { $0.source.matter.categories?.chains ?? [] }, map: settings.categoryMap,
                letterCase: settings.filenameCase)
        }
        let allCategories = categories(of: dated)
        var permalinks = Permalinks(for: dated, categories: allCategories, settings: settings)
        var placed: [DatedPost] = []
        let addresses: [String] = dated.indices.reversed().map {
            permalinks.address(of: dated[$0], index: $0, warnings: &diagnostics)
        }.reversed()
        let documents = Parallel.map(dated.count) { [dated] index in
            Result { () throws(Diagnostic) in try Document(post: dated[index], address: addresses[index], site: site) }
        }
        for (post, document) in zip(dated, documents) {
            do {
                posts.append(try document.get())
                placed.append(post)
            } catch { diagnostics.append(error) }
        }
        for source in pageSources {
            do { pages.append(try Document(page: source, site: site)) } catch { diagnostics.append(error) }
        }
        self.categories = placed.count == dated.count ? allCategories : categories(of: placed)
        tags = Taxonomy(
            chains: posts.map { $0.source.matter.tags.compactMap { $0.cleanedName.nonEmpty.map { [$0] } } },
            map: settings.tagMap, letterCase: settings.filenameCase)
        redirects = Redirect.all(of: site, documents: posts + pages, diagnostics: &diagnostics)
        self.diagnostics = diagnostics
        placeFiles(of: tree)
        readData(tree.data, of: site)
    }

    /// The names of a post's categories and tags.
    package func termNames(ofPost post: Int) -> [String] {
        categories.termsOfPost[post].map { categories.terms[$0].name }
            + tags.termsOfPost[post].map { tags.terms[$0].name }
    }

    private mutating func placeFiles(of tree: SourceTree) {
        files = tree.files.map { StaticFile(entry: $0, path: $0.path) }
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
    }

    private mutating func readData(_ entries: [SourceEntry], of site: SiteFolder) {
        for entry in entries {
            do {
                let file = try SourceFile.read(
                    entry.diskPath, name: entry.name, legacyEncoding: site.legacyEncoding, notices: &diagnostics)
                let name = entry.path.withoutExtension.removing(prefix: "_data/") ?? entry.path.name
                data.append(Node.Entry(key: name, value: try Node.parse(file, warnings: &diagnostics)))
            } catch { diagnostics.append(error) }
        }
    }
}

/// Finds the posts that a Hexo encryption plugin would have locked, by their own password or by that of a tag.
private struct PasswordProtection {
    let lockedTags: Set<String>

    init(_ settings: Node) {
        lockedTags = Set((settings["encrypt.tags"]?.items ?? []).compactMap { $0["name"]?.text?.cleanedName })
    }

    func refusal(of source: SourceDocument) -> Diagnostic? {
        let hasPassword = source.keys["password"].map { $0.text != "" } ?? false
        guard
            hasPassword
                || !lockedTags.isEmpty && source.matter.tags.contains(where: { lockedTags.contains($0.cleanedName) })
        else { return nil }
        var warning = Diagnostic.warning(
            "left out: it has a password, and apus does not encrypt pages",
            at: source.location(of: hasPassword ? "password" : "tags|tag"),
            help: "remove the password to publish it for everyone")
        warning.quotesSource = false
        return warning
    }
}
