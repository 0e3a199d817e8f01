import Content
import Markdown
import Support

package struct BuildOptions: Sendable {
    package var includesDrafts: Bool
    /// Unix time, which decides whether a post lies in the future.
    package var now: Int

    package init(includesDrafts: Bool = false, now: Int = FileStamp.now / 1_000_000_000) {
        self.includesDrafts = includesDrafts
        self.now = now
    }
}

/// What one load of a site can reuse from the last.
package final class SiteCache: Sendable {
    let documents: DocumentCache = DocumentCache()
    let imageHeaders: ImageHeaders = ImageHeaders()

    package init() {}
}

package enum OutputContent: Sendable {
    case bytes(Bytes)
    /// A path on disk.
    case file(String)

    func hash() throws(FileError) -> ContentHash {
        switch self {
        case .bytes(let bytes): ContentHash(of: bytes)
        case .file(let path): try ContentHash(ofFile: path)
        }
    }
}

/// A site, frozen: any thread can ask for any of its files. A post's body is rendered once, when first needed.
package final class Site: Sendable {
    package let folder: SiteFolder
    package let catalog: Catalog
    package let routes: RouteTable
    /// What was found while loading. Rendering finds more.
    package let diagnostics: [Diagnostic]
    /// Whether `--drafts` was asked for, so that the output is not for publishing.
    let showsDrafts: Bool
    let theme: Theme
    let markdown: MarkdownOptions
    let code: CodeSettings
    let generated: [GeneratedFile]
    let imageHeaders: ImageHeaders
    let resizer: ImageResizer?
    /// Posts and then pages; a document's number is its place here.
    let documents: [Document]
    private let bodies: [Lazy<Body>]
    private let plainTexts: [Lazy<Prose>]
    private let lazySources: Lazy<SourceIndex> = Lazy()
    private let lazyPostNames: Lazy<[String: Document]> = Lazy()
    private let lazyLandmarks: Lazy<Landmarks> = Lazy()

    package init(
        _ folder: SiteFolder, options: BuildOptions, cache: SiteCache = SiteCache(), stopwatch: Stopwatch = Stopwatch()
    ) {
        self.folder = folder
        showsDrafts = options.includesDrafts
        let includesDrafts = options.includesDrafts || folder.settings.renderDrafts
        let tree = SourceTree(of: folder, includesDrafts: includesDrafts)
        stopwatch.lap("list the sources")
        catalog = Catalog(tree, of: folder, includesDrafts: includesDrafts, now: options.now, cache: cache.documents)
        stopwatch.lap("read posts and pages")
        theme = Theme(of: folder, data: catalog.data)
        var diagnostics = folder.warnings + catalog.diagnostics + theme.diagnostics
        markdown = MarkdownOptions(of: folder, diagnostics: &diagnostics)
        code = CodeSettings(of: folder, diagnostics: &diagnostics)
        let additions = GeneratedFile.all(for: folder, catalog: catalog, theme: theme, diagnostics: &diagnostics)
        generated = additions.files
        imageHeaders = cache.imageHeaders
        resizer = ImageResizer(of: folder, files: catalog.files, diagnostics: &diagnostics)
        routes = RouteTable(catalog, of: folder, additions: additions.routes + (resizer?.routes ?? []))
        self.diagnostics = diagnostics + routes.diagnostics
        documents = catalog.posts + catalog.pages
        bodies = documents.map { _ in Lazy() }
        plainTexts = documents.map { _ in Lazy() }
        stopwatch.lap("load the theme and routes")
    }

    func body(of document: Int) -> Body { bodies[document].value { Body(of: documents[document], in: self) } }

    func prose(of document: Int) -> Prose { plainTexts[document].value { Prose(html: body(of: document).html) } }

    var landmarks: Landmarks { lazyLandmarks.value { Landmarks(self) } }
    /// For `post_link`. A slug wins over a title.
    var postsByName: [String: Document] {
        lazyPostNames.value {
            let names = catalog.posts.map { ($0.slug, $0) } + catalog.posts.map { ($0.title, $0) }
            return Dictionary(
                names
                    + catalog.posts.compactMap { post in
                        RelativePath(post.source.path.withoutExtension).map { ($0.name, post) }
                    }
            ) { first, _ in first }
        }
    }

    var sources: SourceIndex { lazySources.value { SourceIndex(self) } }

    /// The documents whose bodies give errors or warnings.
    var documentsWithDiagnostics: [Int] {
        documents.indices.filter { number in
            let source = documents[number].source
            return !(source.isHTML && source.isBare) && !body(of: number).diagnostics.isEmpty
        }
    }

    /// What rendering these bodies finds. An unknown tag is reported only where it is first used.
    func bodyDiagnostics(of numbers: [Int]) -> [Diagnostic] {
        let known = numbers.filter(documents.indices.contains)
        let shown = Parallel.map(known.count) { self.body(of: known[$0]) }
        var named = Set<String>()
        let unknown = shown.flatMap(\.unknownTags).sorted { $0.warning.path ?? "" < $1.warning.path ?? "" }
        return shown.flatMap(\.problems) + unknown.filter { named.insert($0.name).inserted }.map(\.warning)
    }

    /// The attachments that the published posts and pages use.
    var usedAttachments: Set<RelativePath> {
        Set(Parallel.map(documents.count) { self.body(of: $0).attachments }.joined())
    }

    /// The routes without the attachments that nothing uses.
    package var publishedRoutes: [Route] {
        let used = routes.routes.contains(where: \.isAttachment) ? usedAttachments : []
        return routes.routes.filter { !$0.isAttachment || used.contains($0.path) }
    }

    /// Renders one file; nil if the site has none there. After an error the content is empty.
    package func output(at path: RelativePath) -> (content: OutputContent, diagnostics: [Diagnostic])? {
        guard let route = routes[path] else { return nil }
        if route.isAttachment {
            // The page that asks for it has usually just been rendered, which spares rendering all the others.
            let isKnown = bodies.contains { $0.current?.attachments.contains(path) ?? false }
            guard isKnown || usedAttachments.contains(path) else { return nil }
        }
        if case .file(let file) = route.target {
            guard let resizer, let copy = resizer.copy(for: file) else { return (.file(file.entry.diskPath), []) }
            let made = resizer.make(copy)
            return (made.content, made.diagnostics)
        }
        var buffer = TextBuffer(capacity: 1 << 15)
        let notes = document(at: route).map { body(of: $0).diagnostics } ?? []
        do {
            try render(route, into: &buffer)
            return (.bytes(buffer.bytes), notes)
        } catch {
            return (.bytes([]), notes + [error])
        }
    }

    /// The number of the document whose body the route shows in full.
    func document(at route: Route) -> Int? {
        switch route.target {
        case .post(let index): index
        case .page(let index), .list(_, _, stub: let index?), .overview(_, stub: let index?):
            catalog.posts.count + index
        default: nil
        }
    }
}
