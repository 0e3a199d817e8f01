import Support

/// An old address with a query, such as `/?p=12`. No file can stand for it, so the page before the `?` sends readers on.
package struct QueryRedirect: Sendable {
    /// From that page.
    package let redirect: Redirect
    /// Each `name=value` that the query must hold, without escapes.
    package let pairs: [String]

    /// Nil if `old` has no query, or leads outside the site.
    init?(from old: String, to link: String, origin: SourceLocation, on address: SiteAddress) {
        let halves = old.prefix { $0 != "#" }.split(separator: "?", maxSplits: 1, omittingEmptySubsequences: false)
        guard halves.count == 2, halves[1].contains("=") else { return nil }
        let page = String(halves[0])
        guard let path = address.outputPath(for: page.removing(suffix: "index.php") ?? page) else { return nil }
        redirect = Redirect(from: path, to: link, origin: origin)
        pairs = String(halves[1]).pieces(separatedBy: "&").map { $0.replacing("+", with: " ").percentDecoded }
    }
}
