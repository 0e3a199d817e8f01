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
        .text(route) { site, html throws(Diagnostic) in try PageRenderer(site).render(route, into: &html) }
    }
}
