import Content
import Rendering
import Support

/// The addresses that search engines should know: posts, pages, and the first page of each list but the archives.
struct Sitemaps: Producer {
    private typealias Entry = (url: String, changed: Moment?, alternates: [(language: String, url: String)])

    /// The protocol's limit for one file. A larger site gets an index of several.
    private static let capacity: Int = 50_000
    private static let namespace: String = "http://www.sitemaps.org/schemas/sitemap/0.9"

    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        let termCount = plan.catalog.editions.flatMap(\.taxonomies).map(\.terms.count).reduce(0, +)
        let most = plan.catalog.documents.all.count + termCount + plan.catalog.editions.count
        let partCount = (most + Self.capacity - 1) / Self.capacity
        return plan.folder.sitemapPaths.flatMap { path in
            path.fileExtension == "txt" ? [Self.plainList(at: path)] : Self.xml(at: path, partCount: partCount)
        }
    }

    private static func plainList(at path: RelativePath) -> Output {
        .text(at: path) { site, text in
            for entry in entries(of: site) { text.append(text: entry.url + "\n") }
        }
    }

    private static func xml(at path: RelativePath, partCount: Int) -> [Output] {
        guard partCount > 1 else { return [.text(at: path) { site, xml in write(entries(of: site), to: &xml) }] }
        let paths = (1...partCount).compactMap { RelativePath("\(path.withoutExtension)-\($0).xml") }
        let parts = paths.enumerated().map { part, path in
            Output.text(at: path) { site, xml in
                let all = entries(of: site)
                write(all[(all.count * part / partCount)..<(all.count * (part + 1) / partCount)], to: &xml)
            }
        }
        let index = Output.text(at: path) { site, xml in
            write(paths.map { (site.folder.address.url(of: $0), nil, []) }, isIndex: true, to: &xml)
        }
        return parts + [index]
    }

    private static func entries(of site: SiteView) -> [Entry] {
        let address = site.folder.address
        let editions = site.catalog.editions
        let posts = editions.flatMap(\.allPosts).filter { site.catalog.forwarded[$0] == nil }
        let documents = (posts + editions.flatMap(site.routes.standalonePages)).map { site.catalog[$0] }
        func alternates(at path: RelativePath) -> [(language: String, url: String)] {
            guard editions.count > 1, let route = site.routes[path] else { return [] }
            return site.alternates(of: route).map { ($0.language.code, address.origin + $0.link) }
        }
        let lists = editions.flatMap(\.lists).filter { if case .archive = $0.kind { false } else { true } }
        var entries: [Entry] = []
        var seen = Set<RelativePath>()
        for document in documents where document.isListed(in: .sitemap) && seen.insert(document.path).inserted {
            entries.append(
                (address.origin + document.link, document.updated ?? document.date, alternates(at: document.path)))
        }
        for path in lists.map({ $0.path(ofPage: 1) }) where seen.insert(path).inserted {
            entries.append((address.url(of: path), nil, alternates(at: path)))
        }
        return entries
    }

    private static func write(_ entries: some Collection<Entry>, isIndex: Bool = false, to xml: inout TextBuffer) {
        xml.append("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n")
        if entries.allSatisfy(\.alternates.isEmpty) {
            xml.open(isIndex ? "sitemapindex" : "urlset", ["xmlns": namespace])
        } else {
            xml.open("urlset", ["xmlns": namespace, "xmlns:xhtml": "http://www.w3.org/1999/xhtml"])
        }
        for entry in entries {
            xml.append(isIndex ? "<sitemap>" : "<url>")
            xml.element("loc", entry.url)
            xml.element("lastmod", entry.changed.map { DateFormat.text(of: $0, format: "YYYY-MM-DD") })
            for (language, url) in entry.alternates {
                xml.open("xhtml:link", ["rel": "alternate", "hreflang": language, "href": url], isEmpty: true)
            }
            xml.append(isIndex ? "</sitemap>\n" : "</url>\n")
        }
        xml.append(isIndex ? "</sitemapindex>\n" : "</urlset>\n")
    }
}
