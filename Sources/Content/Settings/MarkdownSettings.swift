import LenientCoding
import Markdown

/// The options that the `markdown` setting switches on or off.
struct MarkdownSettings: Decodable, Sendable {
    private typealias Option = WritableKeyPath<MarkdownOptions, Bool> & Sendable

    private static let switches: KeyValuePairs<String, Option> = [
        "breaks": \.breaks,
        "smart_punctuation": \.smartPunctuation,
        "autolinks": \.autolinks,
        "definition_lists": \.definitionLists,
        "heading_ids": \.headingIDs,
        "footnotes": \.footnotes,
        "cjk_emphasis": \.cjkEmphasis,
        "cjk_autolinks": \.cjkAutolinks,
        "pipes_in_table_code": \.pipesInTableCode,
        "ragged_tables": \.raggedTables,
        "spaces_in_image_paths": \.spacesInImagePaths,
        "fence_captions": \.fenceCaptions,
        "loose_fences": \.looseFences,
        "wide_heading_spaces": \.wideHeadingSpaces,
        "number_ranges": \.numberRanges,
        "math": \.math,
        "escaped_math_underscores": \.escapedMathUnderscores,
        "tags": \.tags,
        "excerpt_marker": \.excerptMarker,
        "theme_markup": \.themeMarkup,
        "callouts": \.callouts,
        "contents_marker": \.contentsMarker,
        "wiki_links": \.wikiLinks,
        "picture_sizes": \.pictureSizes,
        "custom_heading_ids": \.customHeadingIDs,
        "marks": \.marks,
        "insertions": \.insertions,
        "subscripts": \.subscripts,
        "superscripts": \.superscripts,
        "inline_footnotes": \.inlineFootnotes,
        "emoji": \.emoji,
        "percent_comments": \.percentComments,
        "merged_cells": \.mergedCells,
        "loose_emphasis": \.looseEmphasis,
        "loose_links": \.looseLinks,
        "loose_html": \.looseHTML,
        "markdown_in_html": \.markdownInHTML,
        "loose_tables": \.looseTables,
        "indented_fences": \.indentedFences,
        "loose_lists": \.looseLists,
    ]

    private let chosen: [(option: Option, isOn: Bool)]
    private let headingIDCase: LetterCase?

    init(from decoder: any Decoder) throws {
        let keys = try decoder.container(keyedBy: NamedKey.self)
        chosen = try Self.switches.compactMap { name, option in
            try keys.decodeIfPresent(Bool.self, forKey: NamedKey(name)).map { (option, $0) }
        }
        headingIDCase = try keys.decodeIfPresent(LetterCase.self, forKey: NamedKey("heading_id_case"))
    }

    func apply(to options: inout MarkdownOptions) {
        for (option, isOn) in chosen { options[keyPath: option] = isOn }
        if let headingIDCase { options.headingIDCase = HeadingIDCase(headingIDCase) }
    }
}

extension HeadingIDCase {
    init(_ letterCase: LetterCase) {
        switch letterCase {
        case .keep: self = .keep
        case .lower: self = .lower
        case .upper: self = .upper
        }
    }
}
