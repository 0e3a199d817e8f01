import Content
import Rendering
import Support

/// What the theme settings call for: a page of friends' links, and the sidebar's lists.
struct AppearanceFiles: Producer {
    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        zip(plan.catalog.editions, plan.themes).flatMap { outputs(of: $0, settings: $1.appearance, for: plan) }
    }

    private func outputs(of edition: Edition, settings: AppearanceSettings, for plan: SitePlan) -> [Output] {
        var outputs: [Output] = []
        if let path = settings.friendsPath(on: plan.folder.address) {
            let route = Route(
                path: edition.own.placing(path), target: .overview(.friends, stub: nil), edition: edition.number)
            outputs.append(Pages.output(for: route))
        }
        if settings.look != .column {
            let route = Route(
                path: edition.own.placing(Appearance.listsPath), target: .generated, edition: edition.number)
            outputs.append(
                .text(route) { site, json throws(Diagnostic) in
                    try PageRenderer(site).renderLists(at: route, into: &json)
                })
        }
        return outputs
    }
}
