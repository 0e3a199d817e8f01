import LenientCoding
import Support

/// An old address and the link that it now leads to.
package struct Redirect: Sendable {
    package let from: RelativePath
    /// Percent-encoded: a path from the top of the host, or a full address.
    package let to: String
    /// Where the user asked for it; nil for one that apus adds.
    package let origin: SourceLocation?

    package static let fileName: String = "redirects.yml"

    /// Whether a browser would ask a web host for it, and not run it or hand it to another program.
    static func isWebAddress(_ target: String) -> Bool {
        !SiteAddress.isExternal(target) || target.lowercased().starts(with: /(https?:)?\/\//)
    }

    /// The redirects of front-matter `aliases`, of `redirects.yml`, and of the `alias` setting of Hexo's plugin.
    static func all(of site: SiteFolder, documents: [Document], diagnostics: inout [Diagnostic]) -> (
        pages: [Redirect], queries: [QueryRedirect]
    ) {
        var asked = documents.flatMap { document in document.source.matter.aliases.map { ($0, document.link) } }
        var tables = [site.settings.alias, site.settings.aliases]
        do {
            if let file = try site.readIfPresent(fileName, notices: &diagnostics) {
                tables.append(try Node.parse(file, warnings: &diagnostics))
            }
        } catch { diagnostics.append(error) }
        for case let table? in tables {
            if table.entries.isEmpty, !table.isEmpty, table.location.file.text(in: table.location.range) != "{}" {
                diagnostics.append(
                    .error(
                        "expected lines of 'old address: new address'", at: table.location,
                        help: "write each like '/old/page/: /new/page/'"))
            }
            for entry in table.entries {
                let origin = table.location.file.location(entry.keyRange)
                guard let target = entry.value.text?.cleanedName.nonEmpty, isWebAddress(target) else {
                    diagnostics.append(
                        .error(
                            "this redirect leads to no web address", at: origin,
                            help: "write it like '/old/page/: /new/page/'"))
                    continue
                }
                asked.append((Located(entry.key, at: origin), site.address.link(for: target).percentEncodedAddress))
            }
        }
        var queries: [QueryRedirect] = []
        let pages: [Redirect] = asked.compactMap { old, link in
            if let query = QueryRedirect(from: old.value.cleanedName, to: link, origin: old.location, on: site.address)
            {
                queries.append(query)
                return nil
            }
            guard let path = site.address.outputPath(for: old.value.cleanedName) else {
                diagnostics.append(
                    .error(
                        "the address '\(old.value)' leads outside the site", at: old.location, help: "remove the '..'"))
                return nil
            }
            return Redirect(from: path, to: link, origin: old.location)
        }
        return (pages, queries)
    }
}

extension SiteAddress {
    /// The page that an address on this site stands for. One that does not end in a known extension is a folder's.
    package func outputPath(for address: String) -> RelativePath? {
        let local = address.firstMatch(of: /^(?i)https?:\/\/[^\/]*([^?#]*)/).map { String($0.1) } ?? address
        // An address that is spelled in escapes keeps its exact bytes, so a decomposed one can be redirected too.
        let written = URLPath(decoded: local.composed.percentDecoded)
        guard !written.hadParentStep else { return nil }
        let path = (local.hasPrefix("/") ? written.below(rootPath) : nil) ?? written
        let hasPageEnding = path.decoded.contains(/(?i)\.(s?html?|php|aspx?|jsp|xml)$/)
        return hasPageEnding ? path.file : URLPath(decoded: path.decoded + "/").file
    }
}
