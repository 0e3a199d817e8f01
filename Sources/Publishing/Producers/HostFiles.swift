import Content
import Domains
import Support

/// A file that is not a page: a feed, a sitemap, `CNAME`, or one of the built-in theme's files.
struct GeneratedFile: Sendable {
    let path: RelativePath
    let write: @Sendable (Site, inout TextBuffer) throws(Diagnostic) -> Void

    /// The files, and the routes to them and to the static files of the site's theme.
    static func all(
        for site: SiteFolder, catalog: Catalog, theme: Theme, diagnostics: inout [Diagnostic]
    ) -> (files: [GeneratedFile], routes: [Route]) {
        var files = Feed.all(in: site.settings).map { feed in GeneratedFile(path: feed.path) { feed.write($0, to: &$1) }
        }
        let sitemaps = Sitemap.files(for: catalog, settings: site.settings)
        files +=
            sitemaps + [robots(sitemap: sitemaps.first { $0.path == site.settings.sitemap.path.first?.path }?.path)]
        if site.settings.search.enable { files += SearchIndex.files(for: catalog) }
        var domains: [DomainName] = []
        for domain in site.settings.domains {
            do { domains.append(try DomainName(domain.value)) } catch {
                diagnostics.append(.error("\(error)", at: domain.location, help: "write it like www.example.com"))
            }
        }
        files += domains.prefix(1).compactMap { cname($0, catalog: catalog, diagnostics: &diagnostics) }
        if site.settings.htaccess == true { files.append(Htaccess.file(domains: domains)) }
        var copied = theme.files.inherited.map {
            StaticFile(entry: $0, path: $0.path, isAttachment: $0.path.string != "CNAME")
        }
        for path in theme.files.paths(in: "static") {
            let inTheme = RelativePath(literal: "static").appending(path)
            if let entry = theme.files.own[inTheme] {
                copied.append(StaticFile(entry: entry, path: path))
            } else if let bytes = ThemeFiles.builtIn[inTheme] {
                files.append(GeneratedFile(path: path) { $1.append(bytes: bytes) })
            }
        }
        let routes = files.enumerated().map { Route(path: $1.path, target: .generated($0)) }
        return (files, routes + copied.map { Route(path: $0.path, target: .file($0)) })
    }

    private static func robots(sitemap: RelativePath?) -> GeneratedFile {
        GeneratedFile(path: RelativePath(literal: "robots.txt")) { site, text in
            text.append("User-agent: *\nDisallow:\n")
            if let sitemap { text.append(text: "\nSitemap: \(site.folder.address.url(of: sitemap))\n") }
        }
    }

    /// The first of `domains`, unless the site has a `CNAME` file of its own.
    private static func cname(_ name: DomainName, catalog: Catalog, diagnostics: inout [Diagnostic]) -> GeneratedFile? {
        let path = RelativePath(literal: "CNAME")
        guard let own = catalog.files.first(where: { $0.path == path })?.entry else {
            return GeneratedFile(path: path) { $1.append(text: name.ascii + "\n") }
        }
        let text = try? SourceFile.read(own.diskPath, name: own.name, notices: &diagnostics)
        let written =
            text.flatMap { String(utf8: $0.bytes).split(whereSeparator: \.isWhitespace).first }.map(String.init) ?? ""
        if (try? DomainName(written)) != name {
            diagnostics.append(
                .warning(
                    "this file says '\(written)', but the first of 'domains' is \(name.unicode); the file is used",
                    path: own.name, help: "remove the file, or make the two agree"))
        }
        return nil
    }
}
