import LenientCoding
import Support

/// What `hide_posts` tells the hexo-hide-posts plugin.
struct HidePostsSettings: Decodable, Sendable {
    private var enable: Optionally<Bool>?
    private var filter: Optionally<String>?
    private var noindex: Optionally<Bool>?
    private var allowed: Optionally<[String]>?
    private var blocked: Optionally<[String]>?

    enum CodingKeys: String, CodingKey {
        case enable, filter, noindex
        case allowed = "allowlist_generators|public_generators"
        case blocked = "blocklist_generators"
    }

    /// The plugin's defaults.
    init() {}

    /// The names under which Hexo's generators register. Those for feeds and search go by their formats.
    private static let generators: [(listing: Listings, names: Set<String>)] = [
        (.home, ["index"]), (.archives, ["archive"]), (.tags, ["tag"]), (.categories, ["category"]),
        (.feed, ["feed", "atom", "rss2"]), (.sitemap, ["sitemap"]), (.search, ["search", "xml", "json"]),
    ]

    /// Nil if the plugin is switched off.
    var rule: ExposureRules.Hiding? {
        guard enable?.value != false else { return nil }
        let shown = Self.generators.filter { showsHiddenPosts(in: $0.names) }.map(\.listing)
        return ExposureRules.Hiding(
            key: filter?.value?.cleanedName.nonEmpty ?? "hidden", listings: Listings.all.subtracting(Listings(shown)),
            refusesIndexing: noindex?.value ?? true, coversPages: true)
    }

    /// A name counts for more than a star, and between equals the allowlist wins.
    private func showsHiddenPosts(in generator: Set<String>) -> Bool {
        let allowed = allowed?.value ?? []
        let blocked = blocked?.value ?? ["*"]
        guard generator.isDisjoint(with: allowed) else { return true }
        return allowed.contains("*") && (generator.isDisjoint(with: blocked) || blocked.contains("*"))
    }
}
