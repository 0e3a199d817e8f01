import LenientCoding
import Support

/// How far a post or page is brought to readers' notice.
package struct Exposure: Sendable {
    package private(set) var listings: Listings = .all
    /// Higher numbers come first on the home page.
    package private(set) var sticky: Int
    /// Whether search engines are asked to leave it out.
    package private(set) var refusesIndexing: Bool

    init(of source: SourceDocument, isPost: Bool, rules: ExposureRules) {
        let matter = source.matter
        sticky = rules.pinningKey.flatMap { source.keys[$0] }.flatMap(Self.rank) ?? matter.sticky ?? 0
        refusesIndexing = matter.refusesIndexing
        listings.subtract(matter.unlistedFrom)
        if matter.hidden == true { listings.remove(.home) }
        if !matter.isInSitemap { listings.remove(.sitemap) }
        if !matter.isSearchable { listings.remove(.search) }
        for rule in rules.hiding where isPost || rule.coversPages {
            // A value that cannot be read hides the post, which is the lesser harm.
            guard let value = source.keys[rule.key], (try? value.boolean()) ?? (value.text != "") else { continue }
            listings.subtract(rule.listings)
            if rule.refusesIndexing { refusesIndexing = true }
        }
    }

    /// Nil for a value that pins nothing.
    private static func rank(_ value: Node) -> Int? {
        (try? value.integer()).flatMap { $0 == 0 ? nil : $0 }
    }
}

/// Further front-matter keys that a site treats as `unlisted`, `noindex` and `sticky`.
struct ExposureRules: Sendable {
    struct Hiding: Sendable {
        let key: String
        /// What the key keeps a document out of.
        var listings: Listings = .all
        var refusesIndexing: Bool = false
        var coversPages: Bool = false
    }

    var hiding: [Hiding] = []
    var pinningKey: String?
}
