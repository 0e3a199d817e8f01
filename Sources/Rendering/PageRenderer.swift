import Content
import Support
import Templates

/// Puts the theme around a post, a page, a list or an overview.
package struct PageRenderer {
    private let site: SiteView

    /// Templates that do not show a body, and that a `layout` written for another theme may happen to name.
    private static let reservedTemplates: Set<String> = [
        "base", "list", "home", "archive", "tag", "category", "tags", "categories", "404", "search", "gallery", "terms",
    ]

    package init(_ site: SiteView) { self.site = site }

    /// Writes nothing for a route that is not a page of the theme.
    package func render(_ route: Route, into output: inout TextBuffer) throws(Diagnostic) {
        switch route.target {
        case .document(let id):
            try render(document: id, at: route, into: &output)
        case .list(let list, let page, let stub):
            let object = ListObject(
                kind: list.kind.name, path: route.path, list: list, number: page, stub: stub, of: site)
            try render(object, at: route, templates: [list.kind.name, "list"], into: &output)
        case .overview(let overview, let stub):
            let object = ListObject(kind: overview.name, path: route.path, stub: stub, of: site)
            let shared = if case .terms = overview { ["terms"] } else { [String]() }
            try render(object, at: route, templates: [overview.name] + shared, into: &output)
        case .file, .redirect, .generated, .derived:
            break
        }
    }

    private func render(document id: DocumentID, at route: Route, into output: inout TextBuffer) throws(Diagnostic) {
        let document = site.catalog[id]
        let source = document.source
        guard !source.isBare else {
            // A bare HTML page is the author's whole file, so its addresses are left as they are.
            return source.isHTML
                ? output.append(bytes: Bytes(source.file.bytes[source.body]))
                : output.append(text: site.bodies[id].html)
        }
        let own = source.matter.layout.flatMap { Self.reservedTemplates.contains($0) ? nil : [$0] } ?? []
        try render(
            DocumentObject(id, of: site), at: route, templates: own + [document.isPost ? "post" : "page"], into: &output
        )
    }

    /// Uses the first of `templates` that the theme has.
    private func render(_ page: any TemplateObject, at route: Route, templates: [String], into output: inout TextBuffer)
        throws(Diagnostic)
    {
        let theme = site.context.theme
        let name = templates.lazy.map { $0 + ".html" }.first(where: theme.has) ?? "page.html"
        try theme.render(
            name, variables: variables(for: page, at: route), into: &output)
    }

    /// Writes the theme's `parts/lists.html` as the JSON `{"html": …}`.
    package func renderLists(at route: Route, into json: inout TextBuffer) throws(Diagnostic) {
        let page = ListObject(kind: "lists", path: route.path, stub: nil, of: site)
        var html = TextBuffer()
        try site.context.theme.render("parts/lists.html", variables: variables(for: page, at: route), into: &html)
        json.append("{\"html\":")
        json.append(json: html.string)
        json.append("}")
    }

    private func variables(for page: any TemplateObject, at route: Route) -> [(Name, Value)] {
        [
            ("site", .object(SiteObject(site))), ("page", .object(page)),
            ("appearance", .object(AppearanceObject(of: site, on: route))),
        ]
    }
}
