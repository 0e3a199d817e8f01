import Support

/// A list of posts that is spread over one or more pages.
package final class Listing: Sendable {
    package enum Kind: Sendable {
        case home
        /// The year, month and day, as far as the archive is narrowed.
        case archive([Int])
        case tag(Int)
        case category(Int)
    }

    package let kind: Kind
    /// Indices into the catalog's posts, in the order shown.
    package let posts: [Int]
    /// The first page's folder with a slash after it, or "" for the top.
    package let base: String
    private let pageSize: Int
    private let paginationFolder: String

    private init(
        _ kind: Kind, posts: [Int], base: String, perPage: Count?, paginationFolder: FolderPath? = nil,
        settings: Settings
    ) {
        self.kind = kind
        self.posts = posts
        self.base = base
        let size = (perPage ?? settings.perPage).value
        pageSize = size == 0 ? 1 << 30 : min(size, 1 << 30)
        self.paginationFolder = (paginationFolder ?? settings.paginationDir).prefix
    }

    package var pageCount: Int { pageCount(forPosts: posts.count) }
    func pageCount(forPosts count: Int) -> Int { max(1, (count + pageSize - 1) / pageSize) }

    /// Pages are numbered from 1.
    package func posts(onPage page: Int) -> ArraySlice<Int> { posts.dropFirst((page - 1) * pageSize).prefix(pageSize) }

    package func path(ofPage page: Int) -> RelativePath { path(ofPage: page, base: base) }

    func path(ofPage page: Int, base: String) -> RelativePath {
        RelativePath(base + (page == 1 ? "" : "\(paginationFolder)\(page)/") + "index.html")
            ?? RelativePath(literal: "index.html")
    }

    /// The home page, the archives, and a list for each tag and category.
    static func all(in catalog: Catalog, settings: Settings) -> [Listing] {
        func lists(_ taxonomy: Taxonomy, _ kind: (Int) -> Kind, in folder: FolderPath, _ options: Settings.Lists)
            -> [Listing]
        {
            taxonomy.terms.enumerated().map { index, term in
                Listing(
                    kind(index), posts: options.orderBy?.sorted(term.posts, of: catalog.posts) ?? term.posts,
                    base: folder.prefix + term.slug + "/", perPage: options.perPage, settings: settings)
            }
        }
        return [home(catalog.posts, settings: settings)] + archives(catalog.posts, settings: settings)
            + lists(catalog.tags, Kind.tag, in: settings.tagDir, settings.tagGenerator)
            + lists(catalog.categories, Kind.category, in: settings.categoryDir, settings.categoryGenerator)
    }

    private static func home(_ posts: [Document], settings: Settings) -> Listing {
        let options = settings.indexGenerator
        let shown = posts.indices.filter { posts[$0].source.matter.hidden != true }
        let sticky = posts.map { $0.source.matter.sticky ?? 0 }
        let ordered = (options.orderBy?.sorted(shown, of: posts) ?? shown).sorted { sticky[$0] > sticky[$1] }
        return Listing(
            .home, posts: ordered, base: options.path?.prefix ?? "", perPage: options.perPage,
            paginationFolder: options.paginationDir, settings: settings)
    }

    private static func archives(_ posts: [Document], settings: Settings) -> [Listing] {
        let options = settings.archiveGenerator
        guard options.enabled else { return [] }
        let depth = !options.yearly ? 0 : !options.monthly ? 1 : !options.daily ? 2 : 3
        let days = posts.map { $0.filedUnder.map { [$0.year, $0.month, $0.day] } ?? [0, 0, 0] }
        func lists(of members: [Int], period: [Int]) -> [Listing] {
            let folder = period.map { ($0 < 10 ? "0" : "") + "\($0)/" }.joined()
            let own = Listing(
                .archive(period), posts: members, base: settings.archiveDir.prefix + folder, perPage: options.perPage,
                settings: settings)
            guard period.count < depth else { return [own] }
            let narrower = Dictionary(grouping: members) { days[$0][period.count] }.sorted { $0.key > $1.key }
            return [own] + narrower.flatMap { lists(of: $0.value, period: period + [$0.key]) }
        }
        return lists(of: options.orderBy?.sorted(Array(posts.indices), of: posts) ?? Array(posts.indices), period: [])
    }
}
