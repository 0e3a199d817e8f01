import Support

/// The new site's `site.yml`.
struct SettingsFile {
    private let site: ImportedSite
    private let permalink: String

    init(_ site: ImportedSite, permalink: String) {
        self.site = site
        self.permalink = permalink
    }

    var text: String {
        let identity: [(key: String, value: Setting?)] = [
            ("title", Setting(site.title)), ("subtitle", Setting(site.subtitle)),
            ("description", Setting(site.description)),
            ("author", Setting(site.author)), ("url", Setting(site.url) ?? .text("https://www.example.com")), languages,
            ("timezone", Setting(site.timezone)),
        ]
        let addresses: [(key: String, value: Setting?)] = [
            ("permalink", .text(permalink)), ("per_page", site.perPage.map(Setting.init)),
            ("tag_dir", Setting(folder(of: "tags"))), ("category_dir", Setting(folder(of: "categories"))),
            ("archive_dir", Setting(site.movedArchives)),
            ("filename_case", hasLowercaseTerms ? .text("lower") : nil), ("taxonomies", Setting(site.taxonomies)),
            ("feed", feed), ("htaccess", needsHtaccess ? Setting(true) : nil),
        ]
        let chosen = Set(site.more.filter { $0.value != nil }.map(\.key))
        let theme: Setting? = site.themeConfig.contains { $0.value != nil } ? .map(site.themeConfig) : nil
        let sections = [identity, addresses.filter { !chosen.contains($0.key) }, site.more, [("theme_config", theme)]]
        return sections.compactMap { Setting.yaml($0).nonEmpty }.joined(separator: "\n")
    }

    private var languages: (key: String, value: Setting?) {
        guard site.languages.count > 1 else { return ("language", Setting(site.languages.first?.code)) }
        let entries = site.languages.enumerated().map { place, language in
            let folder = place == 0 || language.folder == language.code ? nil : Setting(language.folder)
            return (key: language.code, value: Setting?.some(.map([("path", folder)] + language.settings)))
        }
        return ("languages", .map(entries))
    }

    private var feed: Setting? {
        guard !site.feeds.isEmpty else { return nil }
        func setting(_ texts: [String]) -> Setting? { texts.count == 1 ? .text(texts[0]) : Setting(texts) }
        return Setting(fields: [
            "type": setting(site.feeds.map { $0.isAtom ? "atom" : "rss2" }), "path": setting(site.feeds.map(\.path)),
            "terms": site.hasTermFeeds ? Setting(true) : nil,
        ])
    }

    /// The folder that most of a taxonomy's old lists were in, unless that is where apus puts them anyway.
    private func folder(of taxonomy: String) -> String? {
        let lists = site.termAddresses.filter { $0.taxonomy == taxonomy && $0.language == 0 && $0.names.count == 1 }
        let folders = lists.compactMap {
            URLPath(decoded: $0.address).segments.dropLast().joined(separator: "/").nonEmpty
        }
        let commonest = Dictionary(grouping: folders) { $0 }.max {
            ($0.value.count, $0.key) < ($1.value.count, $1.key)
        }?.key
        return commonest == taxonomy ? nil : commonest
    }

    /// Addresses with a query, and a feed at a folder's address, work best with the host's help.
    private var needsHtaccess: Bool {
        site.redirects.contains { $0.from.contains("?") } || site.feeds.contains { $0.path.hasSuffix(".html") }
    }

    private var hasLowercaseTerms: Bool {
        let capitalised = site.termAddresses.filter { $0.names.contains { $0 != $0.lowercased() } }
        return capitalised.count { $0.address == $0.address.lowercased() } * 2 > capitalised.count
    }
}
