import Support

/// What an old page says about itself.
struct OldPage: Sendable {
    private(set) var title: String = ""
    private(set) var headings: [String] = []
    /// The `og:` properties, without that prefix.
    private(set) var openGraph: [String: String] = [:]
    private(set) var redirectTarget: String?

    init(html bytes: Bytes) {
        bytes.withUnsafeBufferPointer { html in
            var start: Int?
            HTMLTag.forEach(in: html) { tag in
                let isTitle = tag.isNamed("title", in: html)
                if isTitle || tag.isNamed("h1", in: html) {
                    if tag.isEnd, let start {
                        let text = HTMLText.plain(String(utf8: html.slice(start..<tag.range.lowerBound))).trimmed
                        if !isTitle { headings.append(text) } else if title.isEmpty { title = text }
                    }
                    start = tag.isEnd ? nil : tag.range.upperBound
                } else if tag.isNamed("meta", in: html), let content = tag.value(of: "content", in: html) {
                    let name = tag.value(of: "property", in: html) ?? tag.value(of: "name", in: html)
                    if let key = name?.removing(prefix: "og:") { openGraph[key] = content }
                    if tag.value(of: "http-equiv", in: html)?.lowercased() == "refresh" {
                        redirectTarget = content.firstMatch(of: /(?i)url\s*=\s*['"]?(.*?)['"]?\s*$/).map {
                            String($0.1)
                        }
                    }
                }
            }
        }
    }

    /// The comparable forms of its own title. `siteNames` are in that form too.
    func titles(without siteNames: Set<String>) -> [String] {
        let stated = [openGraph["title"] ?? "", title].flatMap { text in
            [Self.comparable(text)]
                + Self.halves(of: text).flatMap { left, right in
                    (siteNames.contains(right) ? [left] : []) + (siteNames.contains(left) ? [right] : [])
                }
        }.filter { !$0.isEmpty && !siteNames.contains($0) }
        // An h1 may be a heading within the text, so it counts only if the title agrees or says nothing.
        let heading = headings.map(Self.comparable).first { !$0.isEmpty && !siteNames.contains($0) }
        guard let heading, stated.isEmpty || Self.halves(of: title).contains(where: { $0 == heading || $1 == heading })
        else { return stated }
        return stated + [heading]
    }

    /// The names that the old site went by: those that its pages state, and what most of their titles share.
    static func siteNames(in pages: [OldPage], known: [String]) -> Set<String> {
        var counts: [String: Int] = [:]
        let titles = Set(pages.filter { $0.redirectTarget == nil }.map(\.title))
        for title in titles {
            for part in Set(halves(of: title).flatMap { [$0, $1] }) { counts[part, default: 0] += 1 }
        }
        let shared = counts.filter { $0.value >= 3 && $0.value * 2 > titles.count }.keys
        return Set((known + pages.compactMap { $0.openGraph["site_name"] }).map(comparable) + shared).subtracting([""])
    }

    /// A title without what themes and smart punctuation change.
    static func comparable(_ title: String) -> String {
        title.cleanedName.lowercased().filter { !$0.isWhitespace && !"'\"‘’“”".contains($0) }
    }

    /// Each way to cut a title at a mark that themes put before or after the site's name.
    private static func halves(of title: String) -> [(String, String)] {
        let title = title.prefix(300)
        return title.indices.filter { "|｜丨-–—·•_»«:：/~@".contains(title[$0]) }.map {
            (comparable(String(title[..<$0])), comparable(String(title[$0...].dropFirst())))
        }
    }
}
