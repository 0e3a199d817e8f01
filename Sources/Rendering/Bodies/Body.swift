import Content
import Markdown
import Support

/// The rendered text of a post or page. Every address in it starts from the top of the host, so it can be shown on
/// any page.
final class Body: Sendable {
    let html: String
    /// The front matter's `excerpt`, or else what comes before `<!-- more -->`.
    let excerpt: String?
    let headings: [Heading]
    let usesMath: Bool
    let usesDiagrams: Bool
    /// The waterfall of the `photos` key, or "".
    let gallery: String
    let usesGallery: Bool
    /// The links that stay on this host, for `apus check`.
    let links: [LinkUse]
    let attachments: [RelativePath]
    /// Tags that neither apus nor the theme knows, with where each is first used.
    let unknownTags: [(name: String, warning: Diagnostic)]
    let problems: [Diagnostic]
    private let lazySummary: Lazy<String> = Lazy()

    init(of document: Document, in site: Site) {
        let source = document.source
        var options = site.markdown
        if (try? source.keys["disable_nunjucks"]?.boolean()) == true { options.tags = false }
        let hooks = BodyHooks(document: document, site: site)
        let renderer = MarkdownRenderer(file: source.file, options: options, hooks: hooks)
        let rendered = source.isHTML ? renderer.renderHTML(source.body) : renderer.render(source.body)
        var excerpt = rendered.excerpt
        if let written = source.matter.excerpt?.trimmed.nonEmpty {
            hooks.fixedLocation = source.location(of: "excerpt")
            let file = SourceFile(path: source.file.path, text: written)
            excerpt = MarkdownRenderer(file: file, options: options, hooks: hooks).render(file.bytes.indices).html
        }
        var images = ImageTags(site: site)
        self.excerpt = excerpt.map { HTMLRewriting.forOtherPages(images.completing($0), link: document.link) }
        gallery = images.completing(Gallery.html(forPhotosOf: hooks))
        (html, headings, usesMath) = (images.completing(rendered.html), rendered.headings, rendered.usesMath)
        (usesDiagrams, links, unknownTags) = (hooks.usesDiagrams, hooks.links, hooks.unknownTags)
        usesGallery = images.hasGallery || !gallery.isEmpty
        attachments = hooks.attachments + Self.attachments(namedIn: document, site: site) + images.copies
        problems = rendered.diagnostics + hooks.diagnostics + images.diagnostics
    }

    var summary: String { lazySummary.value { Self.summary(of: excerpt?.trimmed.nonEmpty ?? html, length: 240) } }

    var diagnostics: [Diagnostic] { problems + unknownTags.map(\.warning) }

    /// Pictures in the front matter, such as a cover, are used by the theme instead of the text.
    private static func attachments(namedIn document: Document, site: Site) -> [RelativePath] {
        (document.source.keys[DocumentObject.coverKeys].map { [$0] } ?? []).appending(
            document.source.keys[DocumentObject.photoKeys]?.items
        )
        .compactMap(\.text).compactMap { site.resolve($0, in: document, as: .image).file }.filter(\.isAttachment).map(
            \.path)
    }

    /// The opening paragraphs as plain text of at most about `length` columns, never cut inside a character.
    private static func summary(of html: String, length: Int) -> String {
        var text = TextBuffer()
        html.withBytes { bytes in
            var index = 0
            while text.count < length * 2, let open = bytes.find("<p>", from: index) {
                let close = bytes.find("</p>", from: open) ?? bytes.count
                if let last = text.last, last != " " { text.append(" ") }
                HTMLText.appendPlain(bytes.slice(open..<close), limit: length * 2, to: &text)
                index = close
            }
            if text.isEmpty { HTMLText.appendPlain(bytes, limit: length * 2, to: &text) }
        }
        let whole = text.string.trimmed
        let cut: Int? = whole.withBytes { bytes in
            var (index, width, boundary) = (0, 0, 0)
            while index < bytes.count, width < length {
                let (scalar, size) = bytes.scalar(at: index)
                // Only before a space or a Han character is a cut sure to split neither a word nor an emoji.
                if scalar == " " || scalar.isCJK && !(0x3099...0x309A).contains(scalar.value) { boundary = index }
                (index, width) = (index + size, width + (size > 2 ? 2 : 1))
            }
            return index < bytes.count ? boundary : nil
        }
        guard let cut else { return whole }
        return (cut > length / 2 ? String(utf8: whole.utf8.prefix(cut)) : String(whole.prefix(length / 2))) + "…"
    }
}

extension Array {
    fileprivate func appending(_ others: [Element]?) -> [Element] { self + (others ?? []) }
}

/// An address that a post or page refers to.
struct LinkUse: Sendable {
    /// From the top of the host, or only a fragment.
    let address: String
    let written: String
    let isMedia: Bool
    let location: SourceLocation
}
