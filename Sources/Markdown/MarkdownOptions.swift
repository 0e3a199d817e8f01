/// The letter case of generated heading ids.
package enum HeadingIDCase: Sendable {
    case keep, lower, upper
}

/// The additions to GitHub Flavored Markdown, each with its own switch. `docs/markdown.md` describes them.
package struct MarkdownOptions: Sendable {
    /// A newline inside a paragraph is a line break.
    package var breaks: Bool = false
    /// Straight quotes, `--`, `---` and `...` become typographic.
    package var smartPunctuation: Bool = false
    /// Bare addresses become links.
    package var autolinks: Bool = true
    /// `[^label]` refers to a `[^label]: text` note.
    package var footnotes: Bool = true
    /// Headings get ids by Hexo's rule.
    package var headingIDs: Bool = true
    package var headingIDCase: HeadingIDCase = .keep
    /// A line that starts with `: ` defines the line above it.
    package var definitionLists: Bool = true
    /// Emphasis may start or end with punctuation when it touches Chinese, Japanese or Korean text.
    package var cjkEmphasis: Bool = true
    /// A bare address ends at Chinese or Japanese punctuation.
    package var cjkAutolinks: Bool = true
    /// A pipe inside a code span does not end a table cell.
    package var pipesInTableCode: Bool = true
    /// Rows may have more cells than the header, and the header more or fewer than the line of dashes.
    package var raggedTables: Bool = true
    /// The path of an image or a linked file may hold spaces.
    package var spacesInImagePaths: Bool = true
    /// What follows a fence's language is a caption, a link and line settings.
    package var fenceCaptions: Bool = true
    /// A fence opens code straight after a line of HTML, or indented under a line of text.
    package var looseFences: Bool = true
    /// A full-width or no-break space may follow a heading's `#`.
    package var wideHeadingSpaces: Bool = true
    /// A tilde between digits, as in `3~5`, never strikes text out.
    package var numberRanges: Bool = true
    /// TeX is kept from Markdown and marked up for a math renderer.
    package var math: Bool = true
    /// In TeX, `\_` outside `\text{}` means `_`.
    package var escapedMathUnderscores: Bool = false
    /// `{% name %}` calls a tag.
    package var tags: Bool = true
    /// `<!-- more -->` ends the excerpt.
    package var excerptMarker: Bool = true
    /// Tables and task lists get the wrapper, styles and labels that a theme needs.
    package var themeMarkup: Bool = true

    /// The bare specification, with tables, strikethrough, autolinks and task lists. Raw HTML is kept.
    package static let gfm: MarkdownOptions = MarkdownOptions(
        footnotes: false, headingIDs: false, definitionLists: false, cjkEmphasis: false, cjkAutolinks: false,
        pipesInTableCode: false, raggedTables: false, spacesInImagePaths: false, fenceCaptions: false,
        looseFences: false, wideHeadingSpaces: false, numberRanges: false, math: false, tags: false,
        excerptMarker: false, themeMarkup: false)

    /// The defaults of an apus site.
    package static let standard: MarkdownOptions = MarkdownOptions()

    /// What the author of a Hexo site expects.
    package static let hexo: MarkdownOptions = MarkdownOptions(
        breaks: true, smartPunctuation: true, escapedMathUnderscores: true)
}
