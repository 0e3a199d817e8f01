import Content
import Support

/// The redirects from the old site's lists to where the new site has them.
struct OldLists {
    private(set) var redirects: [(from: String, to: String)] = []
    private let address: SiteAddress
    private let routes: RouteTable
    private var sources: Set<String> = []

    init(_ old: ImportedSite, on site: SiteFolder, catalog: Catalog, routes: RouteTable) {
        address = site.address
        self.routes = routes
        var folders: [[String]: String] = [:]
        for edition in catalog.editions {
            for taxonomy in edition.taxonomies where !taxonomy.terms.isEmpty {
                let owner = [String(edition.number), taxonomy.definition.key]
                folders[owner] = taxonomy.definition.folder.prefix
                for term in taxonomy.terms.indices {
                    folders[owner + taxonomy.lineage(of: term).map { $0.lowercased() }] = taxonomy.folder(of: term)
                }
            }
        }
        for list in old.termAddresses {
            let key = [String(list.language), list.taxonomy] + list.names.map { $0.cleanedName.lowercased() }
            if let folder = folders[key] { add(list.address, to: folder) }
        }
        if let pattern = old.homePagePattern, let home = catalog.editions[0].lists.first {
            for page in 1..<home.pageCount {
                add(
                    pattern.replacing(":num", with: String(page + 1)),
                    to: home.path(ofPage: page + 1).string.removing(suffix: "index.html") ?? "")
            }
        }
        for redirect in old.redirects { add(redirect.from, to: redirect.to) }
    }

    /// `from` may be a query, such as `?p=12`.
    private mutating func add(_ from: String, to target: String) {
        let old = "/" + from.drop { $0 == "/" }
        let isQuery = old.contains(/\?\w+=/)
        let written =
            isQuery ? old : old.replacing("%", with: "%25").replacing("?", with: "%3F").replacing("#", with: "%23")
        let isFree = isQuery || address.outputPath(for: written).map { routes[$0] == nil } == true
        guard isFree, sources.insert(old).inserted else { return }
        let new = SiteAddress.isExternal(target) ? target : "/" + target.drop { $0 == "/" }.replacing("#", with: "%23")
        redirects.append((written, new))
    }
}
