import Content
import Rendering
import Support

/// The files that the theme's `templates/files` write, such as `feed.json`.
struct TemplatedFiles: Producer {
    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        FileTemplate.all(in: plan.theme).map { template in
            let route = Route(path: template.path, target: .generated)
            return .text(route) { site, text throws(Diagnostic) in try template.render(at: route, of: site, into: &text)
            }
        }
    }
}
