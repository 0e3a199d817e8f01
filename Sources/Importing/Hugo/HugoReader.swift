import LenientCoding
import Support

/// Reads a Hugo site.
enum HugoReader {
    static func read(_ source: SourceFolder, into draft: SiteDraft) throws {
        let config = try HugoConfig(of: source, notices: &draft.diagnostics)
        let content = try HugoContent(of: source, config: config, draft: draft)
        let pages = content.pages
        let addresses = HugoAddresses(config: config)
        let index = HugoIndex(of: pages, addresses: addresses)
        let files = HugoFiles(source: source, config: config, draft: draft)
        let documents = HugoDocuments(for: pages, addresses: addresses, files: files)
        let lists = HugoLists(of: pages, documents: documents)
        let ownTags = HugoOwnTags(in: source, config: config)
        try files.publishStatic(and: content)
        for (done, page) in pages.enumerated() where lists.replacement(for: page) == nil {
            try draft.progress("Converting", done: done, of: pages.count)
            if HugoDocuments.isHeadless(page), !page.hasText, page.resources.isEmpty { continue }
            let params = config.languages[page.language].settings["params"]
            let surroundings = HugoText.Surroundings(
                link: { index.link(for: $0, from: page, language: $1) },
                parameter: { page.matter.hugoText($0) ?? params?.hugoText($0) }, ownTag: ownTags.tag(for:))
            let converted = HugoText(page.file, body: page.body, surroundings: surroundings)
            var document = try documents.document(for: page)
            if converted.mustDisableTags { document.more.append(("disableNunjucks", Setting(true))) }
            if let reason = documents.reasonToHoldBack(page) {
                draft.diagnostics.append(.warning("imported as a draft, because \(reason)", path: page.file.path))
            }
            draft.diagnostics += converted.warnings
            if !document.isDraft { try files.useFiles(namedIn: converted.text) }
            try draft.add(document, body: converted.text + lists.links(under: page))
        }
        try ownTags.write(into: draft)
        var site = draft.site
        lists.describe(in: &site)
        let appearance = HugoAppearance(pages: pages, index: index, documents: documents, redirects: site.redirects)
        try HugoSettings(config: config, pages: pages, appearance: appearance).describe(in: &site)
        draft.site = site
        draft.diagnostics += omissions(in: source, config: config)
    }

    private static func omissions(in source: SourceFolder, config: HugoConfig) -> [Diagnostic] {
        var warnings: [Diagnostic] = []
        if source.files.contains(where: { $0.string.hasPrefix("layouts/") && !$0.string.contains("shortcodes/") }) {
            warnings.append(
                .warning(
                    "the site's own layouts were not carried over", path: "layouts",
                    help: "'apus theme eject' gives templates to change"))
        }
        for key in ["module.mounts", "ignoreFiles"] {
            guard let node = config.settings.hugoValue(key), !node.items.isEmpty else { continue }
            warnings.append(
                .warning("'\(key)' was not followed", at: node.location, help: "check which files the new site has"))
        }
        return warnings
    }
}
