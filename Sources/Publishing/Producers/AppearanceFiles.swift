import Content
import Rendering
import Support

/// What the theme settings call for: a page of friends' links, and the sidebar's lists.
struct AppearanceFiles: Producer {
    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        let settings = plan.theme.appearance
        var outputs: [Output] = []
        if let path = settings.friendsPath(on: plan.folder.address) {
            outputs.append(Pages.output(for: Route(path: path, target: .overview(.friends, stub: nil))))
        }
        if settings.look != .column {
            let route = Route(path: Appearance.listsPath, target: .generated)
            outputs.append(
                .text(route) { site, json throws(Diagnostic) in
                    try PageRenderer(site).renderLists(at: route, into: &json)
                })
        }
        return outputs
    }
}
