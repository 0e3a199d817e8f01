import LenientCoding
import Support

/// Starts posts and pages, and turns drafts into posts. Nothing here replaces a file that exists.
package struct Authoring {
    private let site: SiteFolder
    private let now: CivilTime

    /// `now` is Unix time.
    package init(site: SiteFolder, now: Int = FileStamp.now / 1_000_000_000) {
        self.site = site
        self.now = site.settings.timezone.authorsClock(at: now)
    }

    /// `layout` is `post`, `page`, `draft` or the name of another scaffold. Returns the new file's path from the root.
    package func create(title: String, layout: String, slug: String? = nil, notices: inout [Diagnostic]) throws
        -> String
    {
        let title = title.printable.split(whereSeparator: \.isNewline).joined(separator: " ").cleanedName
        let name = slug?.cleanedName ?? site.settings.filenameCase.applied(to: slugify(title))
        guard let slug = RelativePath(name), !name.hasPrefix("."), !name.hasPrefix("_") else {
            throw Diagnostic.error("'\(name.nonEmpty ?? title)' cannot be a file's name", help: "give one with --slug")
        }
        let path: String =
            switch layout {
            case "page": slug.string + "/index.md"
            case "draft": site.layout.draftsFolder.string / slug + ".md"
            default: try postPath(slug: slug.string, date: now)
            }
        var text = try scaffold(layout, notices: &notices).replacing(/\{\{\s*(\w+)\s*\}\}/) { match in
            ["title": Self.yamlText(title), "date": now.frontMatterText, "layout": layout][String(match.1)] ?? ""
        }
        if layout != "page", layout != "draft" { text = try withAbbrlink(text, title: title, name: path) }
        try write(Bytes(text.utf8), to: path)
        return shown(path)
    }

    /// Moves a draft and its asset folder to the posts, dating it if it has no date. Returns the post's path.
    package func publish(_ name: String) throws -> String {
        let draft = try draft(named: name)
        let source = try SourceDocument(draft, of: site)
        let below = draft.path.relative(to: site.layout.draftsFolder) ?? draft.path
        let date = source.matter.date?.clock ?? now
        let stem = RelativePath(try postPath(slug: below.withoutExtension, date: date))?.withoutExtension ?? ""
        let path = stem + "." + below.fileExtension
        var text = String(utf8: source.file.bytes)
        if source.isUnpublished {
            text = try Self.setting(
                site.settings.hexoConventions || source.keys["published"] != nil ? "published" : "draft", to: nil,
                in: text, name: draft.name)
        }
        if source.matter.date == nil {
            text = try Self.setting("date", to: now.frontMatterText, in: text, name: draft.name)
        }
        text = try withAbbrlink(text, title: source.matter.title ?? below.withoutExtension, name: draft.name)
        if try Files.read(draft.diskPath).contains(0x0D) { text = text.replacing("\n", with: "\r\n") }
        let (assets, newAssets) = (
            site.sourceFolder + "/" + draft.path.withoutExtension, site.sourceFolder + "/" + stem
        )
        guard !Files.isFolder(assets) || !Files.exists(newAssets) else { throw alreadyExists(stem) }
        try write(Bytes(text.utf8), to: path)
        if Files.isFolder(assets) { try Files.move(assets, to: newAssets) }
        try Files.remove(draft.diskPath)
        return shown(path)
    }

    private func draft(named name: String) throws(Diagnostic) -> SourceEntry {
        let drafts = SourceTree(of: site, includesDrafts: true).posts.compactMap { entry in
            entry.path.relative(to: site.layout.draftsFolder).map { (name: $0, entry: entry) }
        }
        let exact = drafts.first { [$0.name.string, $0.name.withoutExtension, $0.entry.name].contains(name) }
        guard
            let draft = exact
                ?? drafts.first(where: { slugify($0.name.withoutExtension).lowercased() == slugify(name).lowercased() })
        else {
            let names = drafts.map(\.name.withoutExtension)
            let listed =
                names.isEmpty
                ? "start one with 'apus new --draft TITLE'"
                : "the drafts are: " + names.prefix(20).joined(separator: ", ")
            throw .error("there is no draft '\(name)'", help: suggestion(for: name, in: names) ?? listed)
        }
        return draft.entry
    }

    private func postPath(slug: String, date: CivilTime) throws(Diagnostic) -> String {
        let name = PathPattern(site.settings.newPostName).filled { key in
            key == "title"
                ? slug
                : key == "hash"
                    ? String(sha1Hex(slug + String(date.seconds)).prefix(12))
                    : PathPattern.value(of: key, on: date) ?? site.settings.permalinkDefaults?[key]?.text ?? key
        }
        guard let path = RelativePath(name) else {
            throw .error(
                "'new_post_name' gives '\(name)', which is not a file's name", path: site.layout.settingsFile,
                help: "write it like :title.md")
        }
        return site.layout.postsFolder.string / path + (SourceDocument.isDocument(path) ? "" : ".md")
    }

    private func scaffold(_ layout: String, notices: inout [Diagnostic]) throws(Diagnostic) -> String {
        if let file = try site.readIfPresent("scaffolds/\(layout).md", notices: &notices) {
            return String(utf8: file.bytes)
        }
        let keys = ["page": "", "draft": "tags: []\n"][layout] ?? "date: {{ date }}\ntags: []\n"
        return "---\ntitle: {{ title }}\n\(keys)---\n\n"
    }

    private func withAbbrlink(_ text: String, title: String, name: String) throws(Diagnostic) -> String {
        guard PathPattern(site.settings.permalink.value).uses("abbrlink") else { return text }
        var warnings: [Diagnostic] = []
        let file = SourceFile(path: name, text: text)
        guard try FrontMatterBlock(of: file).parse(file, warnings: &warnings)["abbrlink"] == nil else { return text }
        let posts = SourceTree(of: site, includesDrafts: true).posts.compactMap { try? SourceDocument($0, of: site) }
        let taken = posts.filter { $0.file.path != name }.map {
            $0.matter.abbrlink ?? site.settings.abbrlink.value(for: $0.matter.title ?? "", avoiding: [])
        }
        return try Self.setting(
            "abbrlink", to: "'\(site.settings.abbrlink.value(for: title, avoiding: Set(taken)))'", in: text, name: name)
    }

    /// The text with a top-level key of its front matter set, or with a nil value removed.
    private static func setting(_ key: String, to value: String?, in text: String, name: String) throws(Diagnostic)
        -> String
    {
        let file = SourceFile(path: name, text: text)
        guard let header = try FrontMatterBlock(of: file).header else {
            return value.map { "---\n\(key): \($0)\n---\n" + text } ?? text
        }
        var lines = file.text(in: header).pieces(separatedBy: "\n", keepingEmpty: true).dropLast()
        guard !["{", "\""].contains(file.text(in: header).trimmed.first) else {
            throw .error("apus cannot edit JSON front matter", path: name, help: "set '\(key)' by hand, and try again")
        }
        lines.removeAll { line in
            line.withBytes { bytes in
                let line = YAMLLine(bytes, vocabulary: FrontMatter.vocabulary)
                return line.indent == 0 && line.key.map(foldedKey) == key
            }
        }
        let edited = (lines + (value.map { ["\(key): \($0)"] } ?? [])).map { $0 + "\n" }.joined()
        return file.text(in: 0..<header.lowerBound) + edited + file.text(in: header.upperBound..<file.bytes.count)
    }

    /// The text as a YAML scalar, in quotes unless it is plainly words.
    package static func yamlText(_ text: String) -> String {
        let isPlain = text.utf8.allSatisfy { $0 >= 0x80 || $0.isAlphanumeric || " -_./()?!+".utf8.contains($0) }
        let startsPlainly = text.utf8.first.map { $0 >= 0x80 || $0.isLetter || $0 == "/" } ?? false
        let isKeyword = ["null", "true", "false", "yes", "no", "on", "off"].contains(text.lowercased())
        return isPlain && startsPlainly && !isKeyword && text == text.trimmed
            ? text : "'" + text.pieces(separatedBy: "'", keepingEmpty: true).joined(separator: "''") + "'"
    }

    private func write(_ bytes: Bytes, to path: String) throws {
        do { try Files.write(bytes, to: site.sourceFolder + "/" + path, exclusive: true) } catch {
            throw error.isTaken ? alreadyExists(path) : error
        }
    }

    private func shown(_ path: String) -> String { site.settings.sourceDir + "/" + path }

    private func alreadyExists(_ path: String) -> Diagnostic {
        .error("this already exists, and is left as it is", path: shown(path), help: "choose another name")
    }
}
