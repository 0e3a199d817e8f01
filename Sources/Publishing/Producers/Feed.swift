import Content
import Support

/// An Atom or RSS 2 feed of the newest posts.
struct Feed: Sendable {
    let path: RelativePath
    private let isAtom: Bool

    static func all(in settings: Settings) -> [Feed] {
        guard settings.feed.enable else { return [] }
        return settings.feed.type.enumerated().map { index, format in
            let given = settings.feed.path.dropFirst(index).first?.path
            // As in Hexo, a path with no extension gets one.
            let path = given.flatMap { $0.fileExtension.isEmpty ? RelativePath($0.string + ".xml") : $0 }
            return Feed(
                path: path ?? RelativePath(literal: format == .atom ? "atom.xml" : "rss2.xml"), isAtom: format == .atom)
        }
    }

    var mediaType: String { isAtom ? "application/atom+xml" : "application/rss+xml" }

    func write(_ site: Site, to xml: inout TextBuffer) {
        let (settings, address) = (site.folder.settings, site.folder.address)
        let numbers = site.catalog.posts.indices.prefix(
            settings.feed.limit.value == 0 ? .max : settings.feed.limit.value)
        let updated = numbers.compactMap { site.documents[$0].updated ?? site.documents[$0].date }.max {
            $0.seconds < $1.seconds
        }
        let (home, own) = (address.origin + address.root, address.url(of: path))
        let about = settings.subtitle?.nonEmpty ?? settings.description?.nonEmpty
        xml.append("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n")
        if isAtom {
            xml.open("feed", ["xmlns": "http://www.w3.org/2005/Atom", "xml:lang": site.landmarks.language])
            xml.element("title", settings.title)
            xml.element("subtitle", about)
            xml.open("link", ["href": own, "rel": "self"], isEmpty: true)
            xml.open("link", ["href": home], isEmpty: true)
            xml.element("id", home)
            xml.element("updated", date(updated ?? Moment(seconds: 0, offset: 0)))
            xml.append("<author>")
            xml.element("name", settings.author.joined(separator: ", ").nonEmpty ?? settings.title)
            xml.append("</author>\n")
        } else {
            xml.open(
                "rss",
                [
                    "version": "2.0", "xmlns:atom": "http://www.w3.org/2005/Atom",
                    "xmlns:content": "http://purl.org/rss/1.0/modules/content/",
                ])
            xml.append("<channel>\n")
            xml.element("title", settings.title)
            xml.element("link", home)
            xml.open("atom:link", ["href": own, "rel": "self", "type": mediaType], isEmpty: true)
            xml.element("description", about ?? settings.title)
            xml.element("language", site.landmarks.language)
            xml.element("pubDate", date(updated))
        }
        for number in numbers { writeEntry(number, of: site, to: &xml) }
        xml.append(isAtom ? "</feed>\n" : "</channel>\n</rss>\n")
    }

    private func writeEntry(_ number: Int, of site: Site, to xml: inout TextBuffer) {
        let (post, origin, catalog) = (site.documents[number], site.folder.address.origin, site.catalog)
        let summary = DocumentObject(number, of: site).summary
        let content =
            site.folder.settings.feed.content
            ? HTMLRewriting.absolute(site.body(of: number).html, link: post.link, origin: origin) : nil
        let terms = catalog.termNames(ofPost: number)
        xml.append(isAtom ? "<entry>\n" : "<item>\n")
        xml.element("title", post.title)
        if isAtom {
            xml.open("link", ["href": origin + post.link], isEmpty: true)
            xml.element("id", origin + post.link)
            xml.element("published", date(post.date))
            xml.element("updated", date(post.updated ?? post.date))
            xml.element("summary", summary)
            xml.element("content", ["type": "html"], content)
            for term in terms { xml.open("category", ["term": term], isEmpty: true) }
        } else {
            xml.element("link", origin + post.link)
            xml.element("guid", origin + post.link)
            xml.element("pubDate", date(post.date))
            xml.element("description", summary.htmlEscaped)
            xml.element("content:encoded", content)
            for term in terms { xml.element("category", term) }
        }
        xml.append(isAtom ? "</entry>\n" : "</item>\n")
    }

    private func date(_ moment: Moment?) -> String? {
        moment.map { DateFormat.text(of: $0, format: isAtom ? DateFormat.iso : DateFormat.rfc822) }
    }
}
