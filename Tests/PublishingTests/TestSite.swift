import Content
import Support
import TestSupport
import Testing

@testable import Publishing

/// A site in a temporary folder, written as one text in which each `-- path --` line starts a file.
final class TestSite {
    let folder: TemporaryFolder
    private(set) var report = Build.Report()

    /// Without a settings file in `text`, the site is an apus site with `settings` added to a few of its own.
    init(_ text: String = "", settings: String = "", file: String = "site.yml") throws {
        let own = ["title: Test", "url: https://example.com", "permalink: :title/"]
        let kept = own.filter { line in
            !settings.split(separator: "\n").contains { $0.hasPrefix(line.prefix { $0 != " " }) }
        }
        folder = try TemporaryFolder([file: (kept + [settings]).joined(separator: "\n")])
        try add(text)
    }

    convenience init(hexo text: String, settings: String = "") throws {
        try self.init(text, settings: settings, file: "_config.yml")
    }

    func add(_ text: String) throws {
        for part in ("\n" + text).split(separator: "\n-- ") {
            let halves = (part + "\n").split(separator: " --\n", maxSplits: 1, omittingEmptySubsequences: false)
            if halves.count == 2 { try folder.write(String(halves[0]), String(halves[1])) }
        }
    }

    /// Writes a post with a date, and `header` as further front matter.
    func post(_ path: String, _ header: String = "", date: String = "2024-05-17 09:30:00", body: String = "Words.")
        throws
    {
        let posts = folder.exists("site.yml") ? "content/posts/" : "source/_posts/"
        try folder.write(posts + path + ".md", "---\ndate: \(date)\n\(header)\n---\n\(body)\n")
    }

    func load(drafts: Bool = false) throws -> Site {
        Site(try SiteFolder(root: folder.path), options: BuildOptions(includesDrafts: drafts))
    }

    @discardableResult
    func build(out: String? = nil, drafts: Bool = false, _ strictness: Build.Strictness = .normal, workers: Int = 2)
        throws -> [String: String]
    {
        let site = try load(drafts: drafts)
        report = try Build.run(
            site, into: OutputFolder(of: site.folder, chosen: out.map { folder.path + "/" + $0 }),
            strictness: strictness, workers: workers)
        return folder.exists(out ?? "public") ? try folder.files(in: out ?? "public") : [:]
    }

    /// Each diagnostic's first line.
    var said: [String] { report.diagnostics.map { String($0.description.prefix { $0 != "\n" }) } }

    /// What a template expression gives on the page at `path`, with a theme that prints only that.
    func show(_ template: String, at path: String) throws -> String {
        try folder.write("themes/default/templates/base.html", template)
        let path = try #require(RelativePath(path))
        let output = try #require(try load().output(at: path))
        #expect(!output.diagnostics.hasErrors, "\(output.diagnostics)")
        guard case .bytes(let bytes) = output.content else { return "" }
        return String(utf8: bytes)
    }
}

extension [String: String] {
    /// The paths of the pages whose addresses start with `prefix`, without `index.html`.
    func pages(under prefix: String = "") -> [String] {
        keys.filter { $0.hasPrefix(prefix) }.compactMap { $0.removing(suffix: "index.html") }.sorted()
    }

    func file(_ path: String, has text: String) -> Bool { self[path]?.firstRange(of: text) != nil }
}
