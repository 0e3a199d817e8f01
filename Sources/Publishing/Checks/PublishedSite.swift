import Content
import Support

/// Answers addresses as a web host would after a build.
struct PublishedSite {
    enum Destination {
        case route(Route)
        /// On another host, or outside the site's subdirectory.
        case elsewhere
        /// The decoded path below the root.
        case missing(String)
        case loop
    }

    private let site: Site
    private let attachments: Set<RelativePath>
    private let bySpelling: [String: [Route]]

    init(_ site: Site) {
        self.site = site
        attachments = site.usedAttachments
        bySpelling = Dictionary(grouping: site.routes.routes) { Self.spelling(of: $0.path.string) }
    }

    /// The route for a decoded path below the root. One that ends in a slash is a folder's.
    func route(at path: String) -> Route? {
        guard let route = site.route(serving: path.utf8.last == 0x2F ? path + "index.html" : path) else { return nil }
        if case .file(let file) = route.target, file.isAttachment, !attachments.contains(route.path) { return nil }
        return route
    }

    /// The routes that differ from `path` only in letter case, Unicode form or an `.html` ending.
    func routes(spelledLike path: String) -> [Route] { bySpelling[Self.spelling(of: path)] ?? [] }

    /// Where a percent-encoded link ends, after every redirect.
    func destination(of link: String) -> Destination {
        var (link, seen) = (link, Set<RelativePath>())
        while let path = pathBelowRoot(of: link) {
            guard let route = route(at: path) else { return .missing(path) }
            guard case .redirect(let redirect) = route.target else { return .route(route) }
            guard seen.insert(route.path).inserted else { return .loop }
            link = redirect.to
        }
        return .elsewhere
    }

    private func pathBelowRoot(of link: String) -> String? {
        let address = site.folder.address
        let local = link.removing(prefix: address.origin + "/").map { "/" + $0 } ?? link
        guard !SiteAddress.isExternal(local) else { return nil }
        let path = String(utf8: local.utf8.prefix { $0 != "?" && $0 != "#" }).percentDecoded
        return path + "/" == address.root.percentDecoded ? "" : path.removing(prefix: address.root.percentDecoded)
    }

    private static func spelling(of path: String) -> String {
        let folded = "/" + path.composed.lowercased()
        return (folded.removing(suffix: "/index.html") ?? folded.removing(suffix: ".html") ?? folded)
            .trimming { $0 == "/" }
    }
}

extension RelativePath {
    /// The path as an address below the site's root shows it: a folder's page is the folder.
    var asAddress: String { name == "index.html" ? string.removing(suffix: "index.html") ?? string : string }
}
