import LenientCoding
import Markdown
import Support

/// The settings of Hexo's renderers and plugins that apus follows. They stand among the site's own.
struct PluginSettings: Decodable, Sendable {
    struct Marked: Decodable, Sendable {
        let breaks: Bool?
        let smartypants: Bool?
        let autolink: Bool?
        let descriptionLists: Bool?
        let headerIds: Bool?
        let modifyAnchors: LetterCase?
    }

    struct MarkdownIt: Decodable, Sendable {
        struct Render: Decodable, Sendable {
            let breaks: Bool?
            let typographer: Bool?
            let linkify: Bool?
        }

        struct Anchors: Decodable, Sendable {
            let `case`: LetterCase?
        }

        let render: Section<Render>?
        let anchors: Section<Anchors>?
    }

    struct Prism: Decodable, Sendable {
        let enable: Optionally<Bool>?
        let lineNumber: Optionally<Bool>?
    }

    struct Encryption: Decodable, Sendable {
        let tags: [Node]
    }

    struct BaiduSitemap: Decodable, Sendable {
        let path: Optionally<FolderPath>?
    }

    private let marked: Section<Marked>?
    private let markdown: Section<MarkdownIt>?
    private let syntaxHighlighter: Node?
    private let prismjs: Section<Prism>?
    private let encrypt: Section<Encryption>?
    private let baidusitemap: Section<BaiduSitemap>?
    private let hidePosts: Section<HidePostsSettings>?

    /// The tags whose posts an encryption plugin locked.
    var lockedTags: Set<String> { Set((encrypt?.value?.tags ?? []).compactMap { $0["name"]?.text?.cleanedName }) }

    var hiddenPosts: HidePostsSettings? { hidePosts?.value }

    /// As in the plugin, a path with no extension gets one.
    var baiduSitemapPath: RelativePath? {
        baidusitemap?.value?.path?.value?.path.flatMap {
            $0.fileExtension.isEmpty ? RelativePath($0.string + ".xml") : $0
        }
    }

    /// Hexo's settings hold a section for each highlighter, and say which is in use. `highlight` is what the other says.
    func numbersCodeLines(highlight: Bool?) -> Bool? {
        let usesPrism = syntaxHighlighter?.text == "prismjs" || prismjs?.value?.enable?.value == true
        let prism = prismjs?.value?.lineNumber?.value
        return usesPrism ? prism ?? highlight : highlight ?? prism
    }

    func apply(to options: inout MarkdownOptions) {
        let marked = marked?.value
        let render = markdown?.value?.render?.value
        options.breaks = render?.breaks ?? marked?.breaks ?? options.breaks
        options.smartPunctuation = render?.typographer ?? marked?.smartypants ?? options.smartPunctuation
        options.autolinks = render?.linkify ?? marked?.autolink ?? options.autolinks
        options.definitionLists = marked?.descriptionLists ?? options.definitionLists
        options.headingIDs = marked?.headerIds ?? options.headingIDs
        if let letterCase = marked?.modifyAnchors ?? markdown?.value?.anchors?.value?.case {
            options.headingIDCase = HeadingIDCase(letterCase)
        }
    }
}
