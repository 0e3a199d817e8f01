import Content
import Rendering
import Support

/// The files that the theme's `templates/files` write, such as `feed.json`, for each language.
struct TemplatedFiles: Producer {
    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        let templates = FileTemplate.all(in: plan.theme)
        return plan.catalog.editions.flatMap { edition in
            templates.map { template in
                let route = Route(path: edition.own.placing(template.path), target: .generated, edition: edition.number)
                return .text(route) { site, text throws(Diagnostic) in
                    try template.render(at: route, of: site, into: &text)
                }
            }
        }
    }
}
