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
    /// How many of the theme's tags the document has used so far.
    var tagCount: Int = 0
    /// How much code the document has shown so far.
    var codeBytes: Int = 0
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
        note(resolved.address, written: written, isMedia: use != .link, at: location)
        return resolved
    }

    /// Keeps an address on this host for `apus check`.
    func note(_ address: String, written: String, isMedia: Bool, at location: SourceLocation) {
        let local = address.removing(prefix: site.folder.address.origin + "/").map { "/" + $0 } ?? address
        guard !local.isEmpty, !SiteAddress.isExternal(local) else { return }
        links.append(LinkUse(address: local, written: written, isMedia: isMedia, location: fixedLocation ?? location))
    }

    func address(ofLink destination: String, at location: SourceLocation) -> String {
        resolve(destination, as: .link, at: location).address
    }

    func address(ofMedia source: String, at location: SourceLocation) -> String {
        resolve(source, as: .embedded, at: location).address
    }
}

extension TextBuffer {
    /// Writes nothing if there is no value.
    mutating func append(attribute name: StaticString, _ value: String?) {
        guard let value else { return }
        append(" ")
        append(name)
        append("=\"")
        append(escaping: value)
        append("\"")
    }
}
