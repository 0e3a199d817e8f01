import LenientCoding
import Markdown
import Support

/// What one of Hexo's renderers does to Markdown before any setting changes it.
struct MarkdownDialect: Sendable {
    /// Which of the site's settings the renderer reads.
    enum Family: Sendable {
        case marked, kramed, markdownIt, markdownItPlus, pandoc
    }

    let family: Family
    let packages: [String]
    var majorVersions: ClosedRange<Int>?
    var headingIDStyle: HeadingIDStyle = .hexo
    var breaks: Bool = true
    var smartPunctuation: Bool = true
    /// The extensions that are on by default, by their names in `extensions`.
    var defaultExtensions: [String] = []

    private static let commonPlugins: [String] = "emoji sub sup footnote ins mark katex".words

    static let all: [MarkdownDialect] = [
        .init(family: .marked, packages: ["hexo-renderer-marked"]),
        .init(family: .kramed, packages: ["hexo-renderer-kramed"]),
        .init(family: .markdownIt, packages: ["hexo-renderer-markdown-it"], headingIDStyle: .markdownIt),
        .init(
            family: .markdownIt, packages: ["hexo-renderer-markdown-it"], majorVersions: 0...3,
            headingIDStyle: .earlyMarkdownIt),
        .init(
            family: .markdownIt,
            packages: ["hexo-renderer-multi-markdown-it", "hexo-renderer-multi-next-markdown-it"],
            headingIDStyle: .markdownItPlus, breaks: false, smartPunctuation: false,
            defaultExtensions: commonPlugins + ["multimd-table"]),
        .init(
            family: .markdownItPlus, packages: ["hexo-renderer-markdown-it-plus"], headingIDStyle: .markdownItPlus,
            defaultExtensions: commonPlugins),
        .init(
            family: .pandoc, packages: ["hexo-renderer-pandoc"], headingIDStyle: .pandoc, breaks: false,
            smartPunctuation: false, defaultExtensions: "subscript superscript inline_notes tex_math_dollars".words),
    ]

    /// The option for each of markdown-it's plugins, without `markdown-it-`, and for each of pandoc's extensions.
    private static let extensions: [String: MarkdownSettings.Option] = [
        "mark": \.marks,
        "ins": \.insertions,
        "sub": \.subscripts,
        "subscript": \.subscripts,
        "sup": \.superscripts,
        "superscript": \.superscripts,
        "footnote": \.inlineFootnotes,
        "inline_notes": \.inlineFootnotes,
        "emoji": \.emoji,
        "multimd-table": \.mergedCells,
        "multimd-table-ext": \.mergedCells,
        "hard_line_breaks": \.breaks,
        "smart": \.smartPunctuation,
    ]

    /// The heading ids of the extensions that make their own.
    private static let headingExtensions: KeyValuePairs<String, HeadingIDStyle> = [
        "toc-and-anchor": .markdownItPlus,
        "gfm_auto_identifiers": .github,
    ]

    /// The option for each Hexo plugin that adds syntax to any renderer.
    static let filters: [String: MarkdownSettings.Option] = [
        "hexo-filter-github-emojis": \.emoji,
        "hexo-filter-emoji": \.emoji,
        "hexo-footnotes": \.inlineFootnotes,
        "hexo-reference": \.inlineFootnotes,
    ]

    /// Of several renderers, the last replaces the others. A fork under a scope counts as its original.
    static func installed(in packages: InstalledPackages) -> MarkdownDialect? {
        packages.all.reversed().lazy.compactMap { package in
            let named = all.filter { $0.packages.contains(package.value.pieces(separatedBy: "/").last ?? "") }
            let version = packages.majorVersion(of: package.value) ?? .max
            return named.first { $0.majorVersions?.contains(version) == true } ?? named.first
        }.first
    }

    /// `chosen` are the extensions that the settings switch on or off.
    func apply(to options: inout MarkdownOptions, choosing chosen: [ExtensionChoice]) {
        options.headingIDStyle = headingIDStyle
        options.breaks = breaks
        options.smartPunctuation = smartPunctuation
        var active = Set(defaultExtensions)
        for choice in chosen {
            if choice.isOn { active.insert(choice.name) } else { active.remove(choice.name) }
        }
        for name in active {
            if let option = Self.extensions[name] { options[keyPath: option] = true }
        }
        for (name, style) in Self.headingExtensions where active.contains(name) { options.headingIDStyle = style }
        // A renderer that knows formulas passes TeX on as it is, so nobody had to escape it.
        let readsTeX = active.contains { $0.contains("tex") && !$0.contains("text") || $0.hasPrefix("math") }
        if readsTeX { options.escapedMathUnderscores = false }
    }
}

/// A plugin of markdown-it or an extension of pandoc, as the settings name it.
struct ExtensionChoice {
    let name: String
    let isOn: Bool

    /// An entry is a package's name, or has a `name`, or has both that and `enable` under `plugin`.
    static func plugins(in list: Node?) -> [ExtensionChoice] {
        (list?.items ?? []).compactMap { item in
            let entry = item["plugin"].flatMap { $0.entries.isEmpty ? nil : $0 } ?? item
            guard let package = entry.text ?? entry["name"]?.text else { return nil }
            let name = package.pieces(separatedBy: "/").last ?? package
            let isOn = entry["enable"].map { !$0.isSwitchedOff } ?? (item["plugin"] == nil)
            return ExtensionChoice(name: name.removing(prefix: "markdown-it-") ?? name, isOn: isOn)
        }
    }

    /// The `+name` and `-name` in pandoc's `extensions`, and after a Markdown format among its `args`.
    static func pandocExtensions(in settings: Node?) -> [ExtensionChoice] {
        let listed = settings?["extensions"]?.items.compactMap(\.text) ?? []
        let formats = (settings?["args"]?.items.compactMap(\.text) ?? []).filter {
            $0.contains(/markdown|commonmark|gfm/)
        }
        return (listed + formats).flatMap { text in
            text.matches(of: /([+-])(\w+)/).map { ExtensionChoice(name: String($0.2), isOn: $0.1 == "+") }
        }
    }
}
