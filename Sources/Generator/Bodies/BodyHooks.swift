import Content
import Markdown
import Support

/// Answers the Markdown renderer's questions for one document, and notes what the document turns out to use.
final class BodyHooks: MarkdownHooks {
    let document: Document
    let site: Site
    /// Stands in for every location while text from the front matter is rendered.
    var fixedLocation: SourceLocation?
    var usesDiagrams: Bool = false
    var diagnostics: [Diagnostic] = []
    var unknownTags: [(name: String, warning: Diagnostic)] = []
    private(set) var links: [LinkUse] = []
    private(set) var attachments: [RelativePath] = []

    init(document: Document, site: Site) {
        self.document = document
        self.site = site
    }

    func resolve(_ written: String, as use: ResolvedAddress.Use, at location: SourceLocation) -> ResolvedAddress {
        let resolved = site.resolve(written, in: document, as: use)
        if let file = resolved.file, file.isAttachment { attachments.append(file.path) }
        let address =
            resolved.address.removing(prefix: site.folder.address.origin + "/").map { "/" + $0 } ?? resolved.address
        if !address.isEmpty, !SiteAddress.isExternal(address) {
            links.append(
                LinkUse(address: address, written: written, isMedia: use != .link, location: fixedLocation ?? location))
        }
        return resolved
    }

    func address(ofLink destination: String, at location: SourceLocation) -> String {
        resolve(destination, as: .link, at: location).address
    }

    func address(ofMedia source: String, at location: SourceLocation) -> String {
        resolve(source, as: .embedded, at: location).address
    }

    func write(_ image: ImageReference, to output: inout TextBuffer) {
        let source = resolve(image.source, as: .image, at: image.location).address
        ImageReference(source: source, alt: image.alt, title: image.title, location: image.location).writePlain(
            to: &output)
    }
}
