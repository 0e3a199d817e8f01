import Content
import Domains
import Rendering
import Support

/// The files that hosts and crawlers read: `robots.txt`, `CNAME` and `.htaccess`.
struct HostFiles: Producer {
    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        let settings = plan.folder.settings
        let domains = SiteDomains(of: plan.folder)
        diagnostics += domains.diagnostics
        var outputs: [Output] = []
        let inheritsRobots = plan.theme.files.replaced?.files.contains { $0.path.string == "robots.txt" } ?? false
        if !inheritsRobots {
            outputs.append(robots(naming: settings.sitemap.enable ? settings.sitemap.path.first?.path : nil))
        }
        if let main = domains.listed.first {
            outputs.append(
                .text(at: RelativePath(literal: "CNAME")) { _, text in text.append(text: main.ascii + "\n") })
        }
        if settings.htaccess == true { outputs.append(Htaccess.output(domains: domains.listed)) }
        return outputs
    }

    private func robots(naming sitemap: RelativePath?) -> Output {
        .text(at: RelativePath(literal: "robots.txt")) { site, text in
            text.append("User-agent: *\nDisallow:\n")
            if let sitemap { text.append(text: "\nSitemap: \(site.folder.address.url(of: sitemap))\n") }
        }
    }
}
