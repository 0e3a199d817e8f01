import LenientCoding
import Markdown
import Support

/// The settings of Hexo's Markdown renderers. They stand among the site's own.
struct RendererSettings: Decodable, Sendable {
    struct Marked: Decodable, Sendable {
        let breaks: Bool?
        let smartypants: Bool?
        let autolink: Bool?
        let descriptionLists: Bool?
        let headerIds: Bool?
        let modifyAnchors: LetterCase?
        let anchorAlias: Optionally<Bool>?

        func apply(to options: inout MarkdownOptions) {
            options.breaks = breaks ?? options.breaks
            options.smartPunctuation = smartypants ?? options.smartPunctuation
            options.autolinks = autolink ?? options.autolinks
            options.definitionLists = descriptionLists ?? options.definitionLists
            options.headingIDs = headerIds ?? options.headingIDs
            options.headingIDCase = modifyAnchors.map(HeadingIDCase.init) ?? options.headingIDCase
            options.headingAliases = anchorAlias?.value ?? options.headingAliases
        }
    }

    struct Render: Decodable, Sendable {
        let breaks: Bool?
        let typographer: Bool?
        let linkify: Bool?
        /// Only markdown-it-plus lists them here.
        let plugins: Node?

        func apply(to options: inout MarkdownOptions) {
            options.breaks = breaks ?? options.breaks
            options.smartPunctuation = typographer ?? options.smartPunctuation
            options.autolinks = linkify ?? options.autolinks
        }
    }

    struct MarkdownIt: Decodable, Sendable {
        struct Anchors: Decodable, Sendable {
            let `case`: LetterCase?
            let collisionSuffix: Node?
        }

        let render: Section<Render>?
        let anchors: Section<Anchors>?
        let plugins: Node?

        var isPresent: Bool { render != nil || anchors != nil || plugins != nil }

        func apply(to options: inout MarkdownOptions) {
            render?.value?.apply(to: &options)
            options.headingIDCase = anchors?.value?.case.map(HeadingIDCase.init) ?? options.headingIDCase
            options.headingRepeatPrefix = anchors?.value?.collisionSuffix?.text ?? options.headingRepeatPrefix
        }
    }

    private let marked: Section<Marked>?
    private let kramed: Section<Marked>?
    private let markdown: Section<MarkdownIt>?
    private let markdownItPlus: Section<Render>?
    private let pandoc: Node?
    private let githubEmojis: Optionally<Switch>?

    /// With no renderer among the packages, the settings tell which it was, and all of them count.
    func apply(to options: inout MarkdownOptions, packages: InstalledPackages) {
        let installed = MarkdownDialect.installed(in: packages)
        if let dialect = installed ?? MarkdownDialect.all.first(where: { $0.family == impliedFamily }) {
            dialect.apply(to: &options, choosing: extensions(of: dialect.family))
        }
        func reads(_ family: MarkdownDialect.Family) -> Bool { installed == nil || installed?.family == family }
        if reads(.kramed) { kramed?.value?.apply(to: &options) }
        if reads(.markdownItPlus) { markdownItPlus?.value?.apply(to: &options) }
        if reads(.marked) { marked?.value?.apply(to: &options) }
        if reads(.markdownIt) { markdown?.value?.apply(to: &options) }

        let wantsEmoji = githubEmojis?.value?.isOn
        for package in packages.all {
            let isSwitchedOff = package.value == "hexo-filter-github-emojis" && wantsEmoji == false
            if let option = MarkdownDialect.filters[package.value], !isSwitchedOff { options[keyPath: option] = true }
        }
        if packages.all.isEmpty, wantsEmoji == true { options.emoji = true }
    }

    private var impliedFamily: MarkdownDialect.Family? {
        if markdownItPlus != nil { return .markdownItPlus }
        if markdown?.value?.isPresent == true { return .markdownIt }
        return pandoc == nil ? nil : .pandoc
    }

    private func extensions(of family: MarkdownDialect.Family) -> [ExtensionChoice] {
        switch family {
        case .marked, .kramed: []
        case .markdownIt: ExtensionChoice.plugins(in: markdown?.value?.plugins)
        case .markdownItPlus: ExtensionChoice.plugins(in: markdownItPlus?.value?.plugins)
        case .pandoc: ExtensionChoice.pandocExtensions(in: pandoc)
        }
    }
}
