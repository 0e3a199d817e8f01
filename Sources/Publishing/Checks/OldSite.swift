import Content
import Support

/// One address of an earlier version of the site.
struct OldFile: Sendable {
    enum Kind: Sendable {
        case page, feed
        /// A style sheet, script, font or image, or an index that a theme's search reads.
        case asset
        case download
    }

    let path: RelativePath
    let kind: Kind
    /// Where its content can be read; nil for an address from a sitemap.
    var diskPath: String? = nil
}

/// Reads the addresses of an old output folder or sitemap.
enum OldSite {
    private static let assetEndings: Set<String> = Set(
        ("css js mjs map json styl scss less woff woff2 ttf otf eot png jpg jpeg gif svg webp avif ico bmp cur swf "
            + "webmanifest xml xsl").pieces(separatedBy: " "))
    private static let downloadEndings: Set<String> = ["pdf", "zip", "gz", "txt", "mp3", "mp4", "doc", "docx"]
    private static let pageEndings: Set<String> = ["html", "htm", "shtml", "php", "asp", "aspx", "jsp"]

    static func files(at path: String, address: SiteAddress) throws -> [OldFile] {
        guard Files.isFolder(path) || Files.isFile(path) else {
            throw Diagnostic.error(
                "there is no such folder or file", path: path,
                help: "name an old public/ folder, .apus/displaced or a sitemap file on this machine")
        }
        var (visited, seen) = (Set<String>(), Set<RelativePath>())
        let files =
            try Files.isFolder(path)
            ? files(in: path, below: "")
            : addresses(inSitemap: path, visited: &visited).map { try file(at: $0, listedIn: path, address: address) }
        guard !files.isEmpty else { throw Diagnostic.error("this holds no addresses to compare with", path: path) }
        return files.filter { seen.insert($0.path).inserted }.sorted { $0.path < $1.path }
    }

    private static func files(in folder: String, below prefix: String) throws -> [OldFile] {
        try Files.entries(in: folder).filter { $0.name.utf8.first != 0x2E }.flatMap { entry -> [OldFile] in
            let diskPath = folder + "/" + entry.name
            if entry.kind == .folder { return try files(in: diskPath, below: prefix + entry.name + "/") }
            guard Files.isFile(diskPath), let path = RelativePath(prefix + entry.name) else { return [] }
            return [OldFile(path: path, kind: try kind(of: path, at: diskPath), diskPath: diskPath)]
        }
    }

    private static func kind(of path: RelativePath, at diskPath: String) throws -> OldFile.Kind {
        let ending = path.fileExtension
        if pageEndings.contains(ending) { return .page }
        if downloadEndings.contains(ending) { return .download }
        if assetEndings.contains(ending), ending != "xml", path.name != "feed.json" { return .asset }
        guard let size = FileStamp(of: diskPath)?.size, size < 1 << 26 else { return .download }
        let start = String(utf8: try Files.read(diskPath).prefix(1000)).lowercased()
        if start.contains(/<(feed|rss|rdf:rdf)[\s>]|jsonfeed\.org/) { return .feed }
        return start.contains(/<(!doctype )?html/) ? .page : assetEndings.contains(ending) ? .asset : .download
    }

    private static func file(at url: String, listedIn sitemap: String, address: SiteAddress) throws -> OldFile {
        let whole = path(of: url)
        let root = address.root.percentDecoded
        let below = whole + "/" == root ? "" : whole.removing(prefix: root) ?? whole
        let segments = below.pieces(separatedBy: "/").filter { $0 != "." }
        let isFolder = segments.isEmpty || below.utf8.last == 0x2F
        guard let path = RelativePath((segments + (isFolder ? ["index.html"] : [])).joined(separator: "/")) else {
            throw Diagnostic.error("the address '\(url)' leads outside the site", path: sitemap)
        }
        let ending = path.fileExtension
        if ["xml", "rss", "atom"].contains(ending) { return OldFile(path: path, kind: .feed) }
        return OldFile(
            path: path,
            kind: assetEndings.contains(ending) ? .asset : downloadEndings.contains(ending) ? .download : .page)
    }

    /// The decoded path of an address on any host.
    static func path(of url: String) -> String {
        let local = url.replacing(/^(?i)(https?:)?\/\/[^\/?#]*/, with: "")
        return String(utf8: local.utf8.prefix { $0 != "?" && $0 != "#" }).percentDecoded
    }

    private static func addresses(inSitemap path: String, visited: inout Set<String>) throws -> [String] {
        guard visited.insert(Files.resolve(path)).inserted else { return [] }
        let help = "name an unpacked sitemap.xml, a text file with one address on each line, or an old public/ folder"
        guard !path.hasSuffix(".gz") else { throw Diagnostic.error("this is compressed", path: path, help: help) }
        var notices: [Diagnostic] = []
        let file = try SourceFile.read(path, name: path, legacyEncoding: nil, notices: &notices)
        let text = String(utf8: file.bytes).trimmed
        guard text.hasPrefix("<") else {
            let lines = text.pieces(separatedBy: "\n").map(\.trimmed).filter { !$0.isEmpty && !$0.hasPrefix("#") }
            if let odd = lines.first(where: { !$0.starts(with: /(?i)https?:\/\/|\//) }) {
                throw Diagnostic.error("'\(odd.prefix(80))' is not an address", path: path, help: help)
            }
            return lines
        }
        guard text.firstRange(of: "</urlset") != nil || text.firstRange(of: "</sitemapindex") != nil else {
            throw Diagnostic.error("this is not a whole sitemap", path: path, help: help)
        }
        let listed = file.bytes.withUnsafeBufferPointer(locations(in:))
        guard text.firstRange(of: "</sitemapindex") != nil else { return listed }
        return try listed.flatMap { url -> [String] in
            let name = Self.path(of: url).pieces(separatedBy: "/").last ?? ""
            let beside = Files.parent(of: Files.resolve(path)) + "/"
            guard let part = [name.removing(suffix: ".gz") ?? name, name].first(where: { Files.isFile(beside + $0) })
            else {
                throw Diagnostic.error(
                    "the part '\(name)' of this sitemap is missing", path: path, help: "save \(url) beside it")
            }
            return try addresses(inSitemap: beside + part, visited: &visited)
        }
    }

    private static func locations(in xml: ByteSpan) -> [String] {
        var found: [String] = []
        HTMLTag.forEach(in: xml) { tag in
            guard !tag.isEnd, tag.isNamed("loc", in: xml) else { return }
            let start = xml.skip(from: tag.range.upperBound) { $0.isSpace }
            if xml.has("<![CDATA[", at: start), let end = xml.find("]]>", from: start) {
                found.append(String(utf8: xml.slice((start + 9)..<end)).trimmed)
            } else {
                let end = xml.find(byte: 0x3C, from: start) ?? xml.count
                found.append(HTMLText.decodingEntities(xml.slice(start..<end)).trimmed)
            }
        }
        return found.filter { !$0.isEmpty }
    }
}
