import Content
import Rendering
import Support

/// Posts, pages, lists and overviews.
struct Pages: Producer {
    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        plan.routes.routes.compactMap { route in
            switch route.target {
            case .document, .list, .overview:
                Self.output(for: route)
            default: nil
            }
        }
    }

    static func output(for route: Route) -> Output {
        .text(route) { site, html throws(Diagnostic) in
            let refusesIndexing = route.document.map { site.catalog[$0].exposure.refusesIndexing } ?? false
            guard refusesIndexing else { return try PageRenderer(site).render(route, into: &html) }
            var page = TextBuffer()
            try PageRenderer(site).render(route, into: &page)
            html.append(text: refusingIndexing(page.string))
        }
    }

    /// The tag is added here so that it holds in every theme. A page with no head is left as it is.
    private static func refusingIndexing(_ page: String) -> String {
        page.withBytes { bytes in
            guard let end = bytes.find("</title>").map({ $0 + 8 }) ?? bytes.find("</head>") else { return page }
            return String(utf8: bytes[..<end]) + "<meta name=\"robots\" content=\"noindex\">"
                + String(utf8: bytes[end...])
        }
    }
}
