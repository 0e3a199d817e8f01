import Support

/// One file of the output, and what it is made from.
package struct Route: Sendable {
    package enum Overview: String, Sendable {
        case tags, categories, search
        case notFound = "404"
    }

    package enum Target: Sendable {
        case post(Int)
        case page(Int)
        /// `stub` is a page at the list's address, which lends it a title and an introduction.
        case list(Listing, page: Int, stub: Int?)
        case overview(Overview, stub: Int?)
        case file(StaticFile)
        /// A YAML file, which Hexo publishes as JSON.
        case json(SourceEntry)
        case redirect(Redirect)
        /// Made by a later stage, which knows it by this number.
        case generated(Int)
    }

    package static let searchPage: RelativePath = RelativePath(literal: "search/index.html")

    package let path: RelativePath
    package var target: Target

    package init(path: RelativePath, target: Target) {
        self.path = path
        self.target = target
    }

    /// Whether it is published only when a post uses it.
    package var isAttachment: Bool { if case .file(let file) = target { file.isAttachment } else { false } }
    package var isRedirect: Bool { if case .redirect = target { true } else { false } }
}

/// Every address of the site. The user's own files come first; what apus adds gives way to them.
package struct RouteTable: Sendable {
    package private(set) var routes: [Route] = []
    package let listings: [Listing]
    package private(set) var diagnostics: [Diagnostic] = []
    private var places: [RelativePath: Int] = [:]
    private let catalog: Catalog

    package subscript(path: RelativePath) -> Route? { places[path].map { routes[$0] } }

    /// `additions` are the later stages' own routes, such as feeds and the theme's files.
    package init(_ catalog: Catalog, of site: SiteFolder, additions: [Route]) {
        let settings = site.settings
        self.catalog = catalog
        listings = Listing.all(in: catalog, settings: settings)
        places.reserveCapacity(catalog.posts.count * 2 + catalog.files.count)
        for index in catalog.posts.indices { claim(catalog.posts[index].path, for: .post(index)) }
        for index in catalog.pages.indices { claim(catalog.pages[index].path, for: .page(index)) }
        for file in catalog.files {
            if settings.hexoConventions, file.path == file.entry.path,
                ["yml", "yaml"].contains(file.path.fileExtension),
                !settings.skipRender.map(Glob.init).match(file.path),
                let path = RelativePath(file.path.withoutExtension + ".json")
            {
                claim(path, for: .json(file.entry))
            } else if file.isAttachment {
                offer(file.path, for: .file(file))
            } else {
                claim(file.path, for: .file(file))
            }
        }
        for listing in listings {
            for page in 1...listing.pageCount {
                place(listing.path(ofPage: page)) { .list(listing, page: page, stub: $0) }
            }
        }
        addOverviews(settings)
        for redirect in catalog.redirects { add(redirect) }
        addFormerTermAddresses(of: site)
        for addition in additions { offer(addition.path, for: addition.target) }
        refuseUnwritablePaths()
    }

    /// Adds the redirects from where Hexo put other spellings of a tag or category.
    private mutating func addFormerTermAddresses(of site: SiteFolder) {
        for listing in listings {
            let (term, folder): (Term, FolderPath)
            switch listing.kind {
            case .tag(let index): (term, folder) = (catalog.tags.terms[index], site.settings.tagDir)
            case .category(let index): (term, folder) = (catalog.categories.terms[index], site.settings.categoryDir)
            default: continue
            }
            for (slug, count) in term.formerSlugs.sorted(by: { $0.key < $1.key }) {
                for page in 1...min(listing.pageCount, listing.pageCount(forPosts: count)) {
                    let path = listing.path(ofPage: page, base: folder.prefix + slug + "/")
                    offer(
                        path,
                        for: .redirect(
                            Redirect(from: path, to: site.address.link(to: listing.path(ofPage: page)), origin: nil)))
                }
            }
        }
    }

    private mutating func addOverviews(_ settings: Settings) {
        let folders: [(Route.Overview, String, Bool)] = [
            (.tags, settings.tagDir.prefix, !catalog.tags.terms.isEmpty),
            (.categories, settings.categoryDir.prefix, !catalog.categories.terms.isEmpty),
        ]
        for (overview, folder, isWanted) in folders {
            guard !folder.isEmpty, let path = RelativePath(folder + "index.html"), isWanted || places[path] != nil
            else { continue }
            place(path, givesWayToPosts: true) { .overview(overview, stub: $0) }
        }
        place(RelativePath(literal: "404.html"), givesWayToPosts: true) { .overview(.notFound, stub: $0) }
        if settings.search.enable { place(Route.searchPage, givesWayToPosts: true) { .overview(.search, stub: $0) } }
        // A page elsewhere can ask to be an overview, as Hexo's themes let it.
        for (index, page) in catalog.pages.enumerated() {
            guard let place = places[page.path], case .page(index) = routes[place].target else { continue }
            let asked = [page.source.keys["type"]?.text, page.source.matter.layout].compactMap { $0?.lowercased() }
            if let overview = asked.lazy.compactMap(Route.Overview.init).first {
                routes[place].target = .overview(overview, stub: index)
            }
        }
    }

    /// Takes a free path, and makes a page that is already there into a stub.
    private mutating func place(_ path: RelativePath, givesWayToPosts: Bool = false, target: (Int?) -> Route.Target) {
        guard let place = places[path] else { return offer(path, for: target(nil)) }
        switch routes[place].target {
        case .page(let index) where !catalog.pages[index].source.isBare: routes[place].target = target(index)
        case .post where !givesWayToPosts, .list where !givesWayToPosts: claim(path, for: target(nil))
        default: break
        }
    }

    private mutating func add(_ redirect: Redirect) {
        guard let taken = self[redirect.from]?.target else { return offer(redirect.from, for: .redirect(redirect)) }
        if case .redirect(let earlier) = taken, earlier.to == redirect.to { return }
        diagnostics.append(
            .warning(
                "this redirect is not used: /\(redirect.from) is taken by \(describe(taken).name)", at: redirect.origin,
                help: "remove it, or move what is there"))
    }

    private mutating func offer(_ path: RelativePath, for target: Route.Target) {
        guard places[path] == nil else { return }
        places[path] = routes.count
        routes.append(Route(path: path, target: target))
    }

    private mutating func claim(_ path: RelativePath, for target: Route.Target) {
        guard let taken = self[path]?.target else { return offer(path, for: target) }
        report(
            "\(describe(taken).name) and \(describe(target).name) are both published at /\(path)",
            about: [target, taken])
    }

    private mutating func report(_ message: String, about targets: [Route.Target]) {
        let described = targets.map(describe)
        diagnostics.append(
            .error(
                message, at: described.lazy.compactMap(\.location).first, path: described.lazy.compactMap(\.file).first,
                help: "rename it, or give it another permalink"))
    }

    private func describe(_ target: Route.Target) -> (name: String, file: String?, location: SourceLocation?) {
        func document(_ document: Document) -> (String, String?, SourceLocation?) {
            (document.source.file.path, document.source.file.path, document.source.matter.permalink?.location)
        }
        switch target {
        case .post(let index): return document(catalog.posts[index])
        case .page(let index): return document(catalog.pages[index])
        case .file(let file): return (file.entry.name, file.entry.name, nil)
        case .json(let entry): return (entry.name, entry.name, nil)
        case .redirect(let redirect): return ("a redirect to \(redirect.to)", nil, redirect.origin)
        case .list(let listing, _, _):
            let file = listing.posts.first.map { catalog.posts[$0].source.file.path }
            return ("the list of posts at /\(listing.base)", file, nil)
        case .overview, .generated: return ("a page that apus makes", nil, nil)
        }
    }

    /// Drops, with an error, what no disk could hold or what would land among apus's or git's own files.
    private mutating func refuseUnwritablePaths() {
        var refused = Set<RelativePath>()
        let mayBeFolders = Set(routes.lazy.map(\.path).filter { $0.fileExtension != "html" })
        let depths = Set(mayBeFolders.map { $0.string.utf8.count })
        for route in routes {
            let problem: String? = route.path.string.withBytes { bytes in
                var start = 0
                while start < bytes.count {
                    let end = bytes.find(byte: 0x2F, from: start) ?? bytes.count
                    if end - start > 255 || end > 900 { return "has a name that is too long for a disk" }
                    if bytes[start] == ".", [".git", ".apus"].contains(String(utf8: bytes[start..<end]).lowercased()) {
                        return "lies in a folder that is kept for git or apus"
                    }
                    if end < bytes.count, depths.contains(end), let folder = RelativePath(String(utf8: bytes[..<end])),
                        mayBeFolders.contains(folder), let file = self[folder]
                    {
                        return "needs /\(folder) to be a folder, but that is \(describe(file.target).name)"
                    }
                    start = end + 1
                }
                return nil
            }
            guard let problem else { continue }
            report("the address /\(route.path.string.prefix(120)) \(problem)", about: [route.target])
            refused.insert(route.path)
        }
        guard !refused.isEmpty else { return }
        routes.removeAll { refused.contains($0.path) }
        places = Dictionary(uniqueKeysWithValues: routes.enumerated().map { ($1.path, $0) })
    }
}
