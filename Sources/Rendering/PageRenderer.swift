import Content
import LenientCoding
import Support
import Templates

extension Site {
    /// Writes the route's content into `output`, unless it is a file that is published as it is.
    func render(_ route: Route, into output: inout TextBuffer) throws(Diagnostic) {
        let number = document(at: route)
        switch route.target {
        case .file:
            break
        case .post, .page:
            if let number { try renderDocument(number, into: &output) }
        case .list(let listing, let page, _):
            let list = ListObject(
                kind: listing.kind.name, path: route.path, listing: listing, number: page, stub: number, of: self)
            try renderPage(list, templates: [listing.kind.name, "list"], into: &output)
        case .overview(let overview, _):
            let list = ListObject(kind: overview.rawValue, path: route.path, stub: number, of: self)
            try renderPage(list, templates: [overview.rawValue], into: &output)
        case .json(let entry):
            var notices: [Diagnostic] = []
            let file = try SourceFile.read(
                entry.diskPath, name: entry.name, legacyEncoding: folder.legacyEncoding, notices: &notices)
            try Node.parse(file, warnings: &notices).writeJSON(to: &output)
        case .redirect(let redirect):
            writeRedirectPage(to: redirect.to, into: &output)
        case .generated(let index):
            try generated[index].write(self, &output)
        }
    }

    private func renderDocument(_ number: Int, into output: inout TextBuffer) throws(Diagnostic) {
        let (document, source) = (documents[number], documents[number].source)
        guard !source.isBare else {
            // A bare HTML page is the author's whole file, so its addresses are left as they are.
            return source.isHTML
                ? output.append(bytes: Bytes(source.file.bytes[source.body]))
                : output.append(text: body(of: number).html)
        }
        let own = source.matter.layout.flatMap { Self.reservedTemplates.contains($0) ? nil : [$0] } ?? []
        try renderPage(
            DocumentObject(number, of: self), templates: own + [document.isPost ? "post" : "page"], into: &output)
    }

    /// Templates that do not show a body, and that a `layout` written for another theme may happen to name.
    private static let reservedTemplates: Set<String> = [
        "base", "list", "home", "archive", "tag", "category", "tags", "categories", "404", "search", "gallery",
    ]

    /// Uses the first of `templates` that the theme has.
    func renderPage(_ page: any TemplateObject, templates: [String], into output: inout TextBuffer) throws(Diagnostic) {
        let name = templates.lazy.map { $0 + ".html" }.first(where: theme.has) ?? "page.html"
        try theme.render(
            name, variables: [("site", .object(SiteObject(self))), ("page", .object(page))], into: &output)
    }

    /// The script keeps the fragment, which a refresh would lose.
    private func writeRedirectPage(to link: String, into output: inout TextBuffer) {
        let (shown, canonical) = (link.htmlEscaped, folder.address.url(for: link).htmlEscaped)
        output.append(
            text: """
                <!DOCTYPE html>
                <html lang="\(landmarks.language.htmlEscaped)">
                <meta charset="utf-8">
                <title>\(link.percentDecoded.printable.htmlEscaped)</title>
                <link rel="canonical" href="\(canonical)">
                <script>location.replace(\(String.building { $0.append(json: link) })\(link.utf8.contains(0x23) ? "" : " + location.hash"))</script>
                <meta http-equiv="refresh" content="0; url=\(shown)">
                <p><a href="\(shown)">\(canonical)</a></p>
                </html>

                """)
    }
}

extension Listing.Kind {
    fileprivate var name: String {
        switch self {
        case .home: "home"
        case .archive: "archive"
        case .tag: "tag"
        case .category: "category"
        }
    }
}
