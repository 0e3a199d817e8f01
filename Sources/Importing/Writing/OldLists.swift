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
        for (from, target) in old.redirects {
            let leadsToArchives = !from.hasPrefix("?") && Self.isArchive(target, in: "archives")
            let folder = leadsToArchives ? old.movedArchives : nil
            add(from, to: folder.map { target.replacing("archives", with: $0) } ?? target)
        }
    }

    /// Another folder for the archives if a post is where one of their pages may be, as WordPress's `/archives/2019` is.
    static func archiveFolder(avoiding documents: [ImportedDocument]) -> String? {
        let folders = documents.filter(\.isPost).compactMap { $0.address?.string.removing(suffix: "index.html") }
        let free = ["archives", "archive", "all-posts"].first { name in !folders.contains { isArchive($0, in: name) } }
        return free == "archives" ? nil : free
    }

    private static func isArchive(_ path: String, in folder: String) -> Bool {
        let names = path.pieces(separatedBy: "/")
        guard let place = names.firstIndex(of: folder), place <= 1 else { return false }
        return names[(place + 1)...].joined(separator: "/").wholeMatch(of: /((19|20)\d\d(\/\d\d)?)?/) != nil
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
