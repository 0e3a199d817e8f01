import Content
import Support

/// The addresses that search engines should know: posts, pages, and the first page of home, tags and categories.
enum Sitemap {
    /// The protocol's limit for one file. A larger site gets an index of several.
    private static let capacity: Int = 50_000
    private static let namespace: String = "http://www.sitemaps.org/schemas/sitemap/0.9"

    static func files(for catalog: Catalog, settings: Settings) -> [GeneratedFile] {
        guard settings.sitemap.enable else { return [] }
        let most =
            catalog.posts.count + catalog.pages.count + catalog.tags.terms.count + catalog.categories.terms.count + 1
        let partCount = (most + capacity - 1) / capacity
        let forBaidu = settings.baidusitemap?["path"].flatMap { try? FolderPath(node: $0) }
        return (settings.sitemap.path + [forBaidu]).compactMap { $0?.path }.flatMap { path -> [GeneratedFile] in
            if path.fileExtension == "txt" {
                return [
                    GeneratedFile(path: path) { site, text in
                        for entry in entries(of: site) { text.append(text: entry.url + "\n") }
                    }
                ]
            }
            guard partCount > 1 else { return [GeneratedFile(path: path) { write(entries(of: $0), to: &$1) }] }
            let parts = (0..<partCount).compactMap { part in
                RelativePath("\(path.withoutExtension)-\(part + 1).xml").map { path in
                    GeneratedFile(path: path) { site, xml in
                        let all = entries(of: site)
                        write(all[(all.count * part / partCount)..<(all.count * (part + 1) / partCount)], to: &xml)
                    }
                }
            }
            return parts + [
                GeneratedFile(path: path) { site, xml in
                    write(parts.map { (site.folder.address.url(of: $0.path), nil) }, isIndex: true, to: &xml)
                }
            ]
        }
    }

    private static func entries(of site: Site) -> [(url: String, changed: Moment?)] {
        let address = site.folder.address
        let documents = (site.catalog.posts + site.landmarks.pages.map { site.documents[$0] })
            .filter { (try? $0.source.keys["sitemap"]?.boolean()) != false }
        let lists = site.routes.listings.filter { if case .archive = $0.kind { false } else { true } }.map {
            $0.path(ofPage: 1)
        }
        var seen = Set<RelativePath>()
        return documents.filter { seen.insert($0.path).inserted }.map {
            (address.origin + $0.link, $0.updated ?? $0.date)
        }
            + lists.filter { seen.insert($0).inserted }.map { (address.url(of: $0), nil) }
    }

    private static func write(
        _ entries: some Sequence<(url: String, changed: Moment?)>, isIndex: Bool = false, to xml: inout TextBuffer
    ) {
        xml.append("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n")
        xml.open(isIndex ? "sitemapindex" : "urlset", ["xmlns": namespace])
        for entry in entries {
            xml.append(isIndex ? "<sitemap>" : "<url>")
            xml.element("loc", entry.url)
            xml.element("lastmod", entry.changed.map { DateFormat.text(of: $0, format: "YYYY-MM-DD") })
            xml.append(isIndex ? "</sitemap>\n" : "</url>\n")
        }
        xml.append(isIndex ? "</sitemapindex>\n" : "</urlset>\n")
    }
}
