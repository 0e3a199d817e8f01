import Content
import LenientCoding
import Markdown
import Support

extension MarkdownOptions {
    /// Each option under its own name below `markdown`, and then under the names that Hexo's renderers give it.
    private static var switches: [(keys: String, option: WritableKeyPath<MarkdownOptions, Bool>)] {
        [
            ("breaks|markdown.render.breaks|marked.breaks", \.breaks),
            ("smart_punctuation|markdown.render.typographer|marked.smartypants", \.smartPunctuation),
            ("autolinks|markdown.render.linkify|marked.autolink", \.autolinks),
            ("definition_lists|marked.description_lists", \.definitionLists),
            ("heading_ids|marked.header_ids", \.headingIDs),
            ("footnotes", \.footnotes), ("cjk_emphasis", \.cjkEmphasis), ("cjk_autolinks", \.cjkAutolinks),
            ("pipes_in_table_code", \.pipesInTableCode), ("ragged_tables", \.raggedTables),
            ("spaces_in_image_paths", \.spacesInImagePaths), ("fence_captions", \.fenceCaptions),
            ("loose_fences", \.looseFences), ("wide_heading_spaces", \.wideHeadingSpaces),
            ("number_ranges", \.numberRanges), ("math", \.math),
            ("escaped_math_underscores", \.escapedMathUnderscores), ("tags", \.tags),
            ("excerpt_marker", \.excerptMarker), ("theme_markup", \.themeMarkup),
        ]
    }

    package init(of site: SiteFolder, diagnostics: inout [Diagnostic]) {
        self = site.settings.hexoConventions ? .hexo : .standard
        let (settings, switches) = (site.settingsNode, Self.switches)
        for (keys, option) in switches {
            do { if let node = settings["markdown." + keys] { self[keyPath: option] = try node.boolean() } } catch {
                diagnostics.append(error)
            }
        }
        if let node = settings["markdown.heading_id_case|marked.modify_anchors|markdown.anchors.case"], node.text != ""
        {
            do { headingIDCase = [.keep, .lower, .upper][try LetterCase(node: node).rawValue] } catch {
                diagnostics.append(error)
            }
        }
        let names = switches.map { $0.keys.pieces(separatedBy: "|")[0] } + ["heading_id_case"]
        for entry in settings["markdown"]?.entries ?? [] where !names.map(foldedKey).contains(foldedKey(entry.key)) {
            guard let help = suggestion(for: entry.key, in: names) else { continue }
            diagnostics.append(
                .warning(
                    "apus does not use '\(entry.key)'", at: settings.location.file.location(entry.keyRange), help: help)
            )
        }
    }
}
