import Content
import Rendering
import Support

/// Posts, pages, lists and overviews.
struct Pages: Producer {
    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        let queried = Set(plan.catalog.queryRedirects.map(\.redirect.from))
        return plan.routes.routes.compactMap { route in
            switch route.target {
            case .document, .list, .overview:
                Self.output(for: route, followsQueries: queried.contains(route.path))
            default: nil
            }
        }
    }

    static func output(for route: Route, followsQueries: Bool = false) -> Output {
        .text(route) { site, html throws(Diagnostic) in
            let refusesIndexing = route.document.map { site.catalog[$0].exposure.refusesIndexing } ?? false
            guard refusesIndexing || followsQueries else { return try PageRenderer(site).render(route, into: &html) }
            var page = TextBuffer()
            try PageRenderer(site).render(route, into: &page)
            let robots = refusesIndexing ? "<meta name=\"robots\" content=\"noindex\">" : ""
            let script = followsQueries ? QueryRedirects.script(for: route.path, of: site) : ""
            html.append(text: adding(robots + script, toHeadOf: page.string))
        }
    }

    /// These are added here so that they hold in every theme. A page with no head is left as it is.
    private static func adding(_ markup: String, toHeadOf page: String) -> String {
        page.withBytes { bytes in
            guard let end = bytes.find("</title>").map({ $0 + 8 }) ?? bytes.find("</head>") else { return page }
            return String(utf8: bytes[..<end]) + markup + String(utf8: bytes[end...])
        }
    }
}
