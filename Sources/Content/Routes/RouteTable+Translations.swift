import Support

/// A page in one of the site's languages.
package struct Alternate: Sendable {
    package let language: SiteLanguage
    package let link: String
    /// Nil for a list.
    package let title: String?
}

extension RouteTable {
    /// The page in each language that has it, its own among them, in the order of the languages. Empty if only one has.
    package func alternates(of route: Route, in catalog: Catalog, address: SiteAddress) -> [Alternate] {
        guard catalog.editions.count > 1 else { return [] }
        let found: [Alternate]
        switch route.target {
        case .document(let id):
            let shown = catalog.versions(of: catalog[id]).filter { $0 == id || catalog[$0].isListed(in: .site) }
            found = shown.map { catalog[$0] }.map {
                Alternate(language: catalog.editions[$0.edition].own, link: $0.link, title: $0.title)
            }
        case .list(_, page: 1, _), .overview:
            let shared = route.path.string.removing(prefix: catalog.editions[route.edition].own.prefix)
            found = catalog.editions.compactMap { edition in
                let twin = shared.flatMap { RelativePath(edition.own.prefix + $0) }.flatMap { self[$0] }
                guard let twin, twin.edition == edition.number, twin.redirect == nil else { return nil }
                return Alternate(language: edition.own, link: address.link(to: twin.path), title: nil)
            }
        default:
            found = []
        }
        return found.count > 1 ? found : []
    }
}
