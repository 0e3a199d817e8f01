import Content
import Markdown
import Support

/// The links of one body whose anchors are spelled otherwise than the ids that they mean.
struct AnchorCorrections {
    /// The right fragment, by the decoded address that has a wrong one.
    private var fragments: [String: String] = [:]
    private let address: SiteAddress

    init(for links: [LinkUse], in rendered: RenderedMarkdown, of document: Document, context: BodyContext) {
        address = context.links.address
        var own: Anchors?
        for link in links where !link.isMedia {
            guard let (page, fragment) = Self.split(link.address) else { continue }
            guard let target = page.isEmpty ? document : context.links.document(at: page) else { continue }
            if target === document, own == nil { own = Anchors(of: rendered) }
            let anchors = target === document ? own : context.anchors(of: target)
            fragments[link.address.percentDecoded] = anchors?.correction(of: fragment)?.percentEncodedComponent
        }
    }

    func applied(to link: LinkUse) -> LinkUse {
        LinkUse(address: corrected(link.address), written: link.written, isMedia: link.isMedia, location: link.location)
    }

    func applied(toHTML html: String) -> String {
        guard !fragments.isEmpty else { return html }
        return HTMLRewriting.rewrite(html) { name, value, tag in name == "href" && tag == "a" ? corrected(value) : value
        }
    }

    private func corrected(_ written: String) -> String {
        guard !fragments.isEmpty, let local = address.local(written), let fragment = fragments[local.percentDecoded],
            let (page, _) = Self.split(written)
        else { return written }
        return page + "#" + fragment
    }

    private static func split(_ address: String) -> (page: String, fragment: String)? {
        guard let mark = address.utf8.firstIndex(of: UInt8(ascii: "#")) else { return nil }
        return (String(utf8: address.utf8[..<mark]), String(utf8: address.utf8[mark...].dropFirst()))
    }
}
