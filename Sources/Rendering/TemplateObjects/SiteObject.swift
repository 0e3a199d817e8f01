import Content
import Support
import Templates

/// The whole site as templates see it.
final class SiteObject: TemplateObject {
    private let site: Site

    init(_ site: Site) { self.site = site }

    func value(for name: Name) -> Value { Self.fields.value(for: name, of: site) ?? .undefined }

    static let fields: FieldTable<Site> = FieldTable([
        "title": { .string($0.folder.settings.title) },
        "subtitle": { Value(text: $0.folder.settings.subtitle?.nonEmpty) },
        "description": { Value(text: $0.folder.settings.description?.nonEmpty) },
        "author": { Value(text: $0.folder.settings.author.joined(separator: ", ").nonEmpty) },
        "language": { .string($0.landmarks.language) },
        "root": { .string($0.folder.address.root) },
        "url": { .string($0.folder.address.origin + $0.folder.address.root) },
        "posts": { LazyList.documents($0.catalog.posts.indices, of: $0) },
        "pages": { LazyList.documents($0.landmarks.pages, of: $0) },
        "tags": { TermObject.all(.tags, of: $0) },
        "categories": { TermObject.all(.categories, of: $0) },
        "links": { $0.landmarks.links },
        "feeds": { $0.landmarks.feeds },
    ])
}

/// What every page says about the site, worked out once.
struct Landmarks: Sendable {
    let language: String
    /// The numbers of the pages that stand on their own, and are not stubs for a list.
    let pages: [Int]
    let links: Value
    let feeds: Value

    init(_ site: Site) {
        let (address, settings) = (site.folder.address, site.folder.settings)
        func link(_ path: RelativePath?) -> Value {
            Value(text: path.flatMap { site.routes[$0] }.map { address.link(to: $0.path) })
        }
        func link(folder: FolderPath) -> Value { link(RelativePath(folder.prefix + "index.html")) }
        language = site.folder.language
        pages = site.documents.indices.dropFirst(site.catalog.posts.count).filter {
            if case .page = site.routes[site.documents[$0].path]?.target { true } else { false }
        }
        links = Value(fields: [
            "home": link(site.routes.listings.first?.path(ofPage: 1)), "archives": link(folder: settings.archiveDir),
            "tags": link(folder: settings.tagDir), "categories": link(folder: settings.categoryDir),
            "search": link(settings.search.enable ? Route.searchPage : nil),
        ])
        feeds = .list(
            Feed.all(in: settings).map { Value(fields: ["link": link($0.path), "type": .string($0.mediaType)]) })
    }
}
