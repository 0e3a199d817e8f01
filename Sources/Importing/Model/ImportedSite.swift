import Support

/// The settings of the old site, in apus's terms.
struct ImportedSite: Sendable {
    struct Language: Sendable {
        let code: String
        /// The folder of its pages. The first language is at the top, whatever this says.
        var folder: String
        /// Keys such as `title` and `theme_config`.
        var settings: [(key: String, value: Setting?)] = []
    }

    struct Feed: Sendable {
        let path: String
        let isAtom: Bool
    }

    /// A list of the old site, which is kept or redirected.
    struct TermAddress: Sendable, Hashable {
        /// Such as `tags`.
        let taxonomy: String
        /// The names from parent to child; empty for the overview of all terms.
        let names: [String]
        var language: Int = 0
        /// From the site's root and without escapes, such as `tag/tea/`.
        let address: String
    }

    var title: String? = nil
    var subtitle: String? = nil
    var description: String? = nil
    var author: String? = nil
    /// With its subdirectory, if it has one.
    var url: String? = nil
    var timezone: String? = nil
    /// The main one first. None means English.
    var languages: [Language] = []
    /// Those beyond tags and categories.
    var taxonomies: [String] = []
    var feeds: [Feed] = []
    /// Whether each term had the same feeds, in its own folder.
    var hasTermFeeds: Bool = false
    var perPage: Int? = nil
    var termAddresses: [TermAddress] = []
    /// Old addresses and new, from the site's root. One whose old address the new site uses is left out.
    var redirects: [(from: String, to: String)] = []
    /// The old address of a later home page, with `:num` for its number, such as `page:num/`.
    var homePagePattern: String? = nil
    /// Where the archives go if a post is in their way. `redirects` still name `archives/`.
    var movedArchives: String? = nil
    /// Further keys of `site.yml`, such as `markdown`.
    var more: [(key: String, value: Setting?)] = []
    var themeConfig: [(key: String, value: Setting?)] = []
}
