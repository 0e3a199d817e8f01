import LenientCoding
import Support

/// All that apus knows of one Hexo theme's settings.
struct ThemeTable: Sendable {
    /// YAML for the theme's defaults that matter, used where its own `_config.yml` is not at hand.
    var defaults: String = ""
    /// The file in `_data`, without its extension, from which the theme takes settings.
    var dataFile: String?
    /// Keys that the theme or its plugins also read at the top of the site's settings.
    var siteKeys: String = ""
    /// Whether `_config.post.yml` and `_config.page.yml` change the settings for one kind of page.
    var hasLayoutFiles: Bool = false
    /// The keys whose lists are read as maps, by the `type` of each item.
    var typedLists: String = ""
    /// Of two rules that fill one setting, the first with a value wins.
    var rules: [SettingRule]
    var comments: [CommentRule]
    /// The setting that names the service to show, or to show first.
    var commentChoice: String = ""
    /// The condition under which any service is shown.
    var commentSwitch: String = ""
    var showsFriendsInSidebar: Bool = false
    /// The groups of which the rules read so little that the report still names them as not read.
    var partlyReadKeys: String = ""
    /// The sample values of the theme's default file, in lower case and without a final slash.
    var placeholders: Set<String> = []
    /// The picture that the default file gives as a code to scan.
    var sampleCode: String?
    /// The keys that only style the theme or tune its loading.
    var cosmetics: String = ""

    /// The folded top-level keys that some rule reads.
    var readKeys: Set<String> {
        let paths = rules.flatMap { [$0.source, $0.condition] } + comments.flatMap { [$0.source, $0.condition] }
        let terms = (paths + [commentChoice]).flatMap { $0.split { "|&!".contains($0) } }
        return Set(terms.map { term in foldedKey(String(term.prefix { $0 != "." && $0 != "=" })) })
            .subtracting(partlyReadKeys.words)
    }

    var cosmeticKeys: Set<String> { Set(cosmetics.words.map(foldedKey)) }
}

extension String {
    /// The pieces between spaces and line breaks.
    var words: [String] { split(whereSeparator: \.isWhitespace).map(String.init) }
}

extension SettingRule {
    /// The keys that NexT, and many themes after it, have for the tags that prove to a search engine who owns a site.
    static let ownershipProofs: [SettingRule] = [
        ("google", "google-site-verification"), ("bing", "msvalidate.01"), ("yandex", "yandex-verification"),
        ("baidu", "baidu-site-verification"), ("qihu", "360-site-verification"),
    ].map { (engine: String, tag: String) in
        SettingRule("proof of ownership", engine + "_site_verification", .metaTag(name: tag))
    }
}

/// What several tables say of the same feature.
extension SettingRule.Action {
    static let builtInSearch: Self = .replaced("apus has its own search, at /search/")
    static let builtInMath: Self = .replaced("KaTeX loads on pages with formulas")
    static let builtInDiagrams: Self = .replaced("Mermaid loads on pages with diagrams")
    static let builtInCount: Self = .replaced("apus counts words and reading time")
    static let builtInLists: Self = .replaced("the look chooses the sidebar's lists")
    static let siteSubtitle: Self = .replaced("apus shows the site's 'subtitle'; put the words there")
    static let needsScript: Self = .lost("paste the service's script into theme_config.head")
    static let needsSnippet: Self = .lost("paste the service's HTML into theme_config.comments.snippet")
    static let needsCounter: Self = .lost("theme_config.analytics.busuanzi counts visits, starting from zero")
    static let needsTemplate: Self = .lost("apus has none; a template in themes/default/templates can add it")
    static let needsEffect: Self = .lost("to keep one, name its script in theme_config.custom_js")
}
