import Content
import Support
import Templates

/// What templates see of the site's languages on one page.
extension SiteView {
    package func alternates(of route: Route) -> [Alternate] {
        routes.alternates(of: route, in: catalog, address: folder.address)
    }

    /// The page in the other languages that have it.
    func translations(at path: RelativePath) -> Value {
        let others = (routes[path].map(alternates) ?? []).filter { $0.language.code != edition.language }
        return .list(
            others.map {
                Value(fields: [
                    "language": .string($0.language.code), "name": .string($0.language.name),
                    "title": Value(text: $0.title), "link": .string($0.link),
                    "url": .string(folder.address.origin + $0.link),
                ])
            })
    }

    /// Each language with the page's translation, or else its home page. Empty on a site with one language.
    func languageChoices(on route: Route) -> Value {
        guard catalog.editions.count > 1 else { return .list([]) }
        let alternates = alternates(of: route)
        return .list(
            catalog.editions.map { other in
                let translation = alternates.first { $0.language.code == other.language }
                let link = translation?.link ?? folder.address.link(to: other.homePath)
                return Value(fields: [
                    "language": .string(other.language), "name": .string(other.own.name), "link": .string(link),
                    "url": .string(folder.address.origin + link), "is_current": .bool(other === edition),
                    "is_translation": .bool(translation != nil), "is_main": .bool(other.number == 0),
                ])
            })
    }
}
