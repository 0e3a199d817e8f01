import Content
import Rendering
import Support

/// What follows an address such as `/?p=12` on a host that cannot: a list of them, and a script in the pages they name.
struct QueryRedirects: Producer {
    /// `[[page, [pair, …], target], …]`
    private static let listPath: RelativePath = RelativePath(literal: "redirects.json")

    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        let all = plan.catalog.queryRedirects
        guard !all.isEmpty else { return [] }
        var outputs = [Output.text(at: Self.listPath) { _, json in Self.write(all, to: &json) }]
        var pages = Set<RelativePath>()
        for redirect in all.map(\.redirect) where pages.insert(redirect.from).inserted {
            switch plan.routes[redirect.from]?.target {
            case nil:
                outputs.append(
                    .text(at: redirect.from) { site, html in html.append(text: Self.page(redirect.from, of: site)) })
            case .document, .list, .overview: break
            default:
                guard plan.folder.settings.htaccess != true else { continue }
                diagnostics.append(
                    .warning(
                        "this redirect is not used: apus cannot add its script to /\(redirect.from)",
                        at: redirect.origin,
                        help: "set 'htaccess: true' if the host runs Apache or LiteSpeed"))
            }
        }
        return outputs
    }

    /// The script for a page that such addresses name. It loads the list only when there is a query.
    static func script(for page: RelativePath, of site: SiteView) -> String {
        let list = String.building { $0.append(json: site.folder.address.link(to: listPath)) }
        let own = String.building { $0.append(json: page.string) }
        return "<script>if(location.search)fetch(\(list)).then(r=>r.json()).then(all=>{"
            + "const asked=[...new URLSearchParams(location.search)].map(p=>p.join(\"=\")),"
            + "found=all.find(r=>r[0]==\(own)&&r[1].every(p=>asked.includes(p)));"
            + "if(found)location.replace(found[2]+(found[2].includes(\"#\")?\"\":location.hash))})</script>"
    }

    private static func page(_ path: RelativePath, of site: SiteView) -> String {
        let title = site.edition.own.title.htmlEscaped
        return """
            <!DOCTYPE html>
            <html lang="\(site.edition.language.htmlEscaped)">
            <meta charset="utf-8">
            <title>\(title)</title>
            <meta name="robots" content="noindex">
            \(script(for: path, of: site))
            <p><a href="\(site.folder.address.root.htmlEscaped)">\(title)</a></p>
            </html>

            """
    }

    private static func write(_ all: [QueryRedirect], to json: inout TextBuffer) {
        for (row, query) in all.enumerated() {
            json.append(row == 0 ? "[[" : ",\n[")
            json.append(json: query.redirect.from.string)
            for (place, pair) in query.pairs.enumerated() {
                json.append(place == 0 ? ",[" : ",")
                json.append(json: pair)
            }
            json.append("],")
            json.append(json: query.redirect.to)
            json.append("]")
        }
        json.append("]")
    }
}
