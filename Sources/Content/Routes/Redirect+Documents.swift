import LenientCoding
import Support

extension Redirect {
    /// The redirects that take the place of documents whose front matter says `redirect`. One that cannot be followed
    /// gets a warning, and its document stays.
    static func replacing(_ documents: Documents, of site: SiteFolder, warnings: inout [Diagnostic])
        -> [DocumentID: Redirect]
    {
        let asking = documents.ids.filter { documents[$0].source.matter.redirect?.isSwitchedOff == false }
        guard !asking.isEmpty else { return [:] }
        let postsBySlug = Dictionary(documents.all.filter(\.isPost).map { ($0.slug, $0) }) { first, _ in first }
        var redirects: [DocumentID: Redirect] = [:]
        for id in asking {
            do { redirects[id] = try Redirect(replacing: documents[id], postsBySlug: postsBySlug, of: site) } catch {
                warnings.append(error)
            }
        }
        return redirects
    }

    private init(replacing document: Document, postsBySlug: [String: Document], of site: SiteFolder) throws(Diagnostic)
    {
        let matter = document.source.matter
        let origin = document.source.location(of: "redirect")
        func unused(_ reason: String, help: String) -> Diagnostic {
            .warning("this redirect is not used: \(reason)", at: origin, help: help)
        }
        guard let value = matter.redirect, !value.isBareSwitch, let target = value.text?.cleanedName.nonEmpty,
            Self.isWebAddress(target)
        else {
            throw unused("it leads to no web address", help: "write it like /new/page/ or https://example.org/page/")
        }
        if site.settings.conventions.aliasesCancelRedirect, !matter.aliases.isEmpty {
            throw unused("as in Hexo, the aliases cancel it", help: "move the aliases to \(Self.fileName)")
        }
        let named = target.contains("/") ? nil : postsBySlug[target]
        let link = named?.link ?? site.address.link(for: target).percentEncodedAddress
        let reached = site.address.path(of: link).flatMap { path in Destination(of: path) { $0 == document.path }.file }
        guard reached == nil, !link.hasPrefix("#") else {
            throw unused("it leads back to this page", help: "name another address, or remove it")
        }
        self.init(from: document.path, to: link, origin: origin)
    }
}
