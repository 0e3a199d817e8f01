import Content
import Foundation
import LenientCoding
import Support
import Templates
import Testing

@testable import Rendering

/// docs/themes.md is the reference for theme authors, so it must keep up with what templates can use.
struct ThemeDocsTests {
    private let repository: URL = (0..<3).reduce(URL(filePath: #filePath)) { url, _ in url.deletingLastPathComponent() }

    /// The names in the first column of the tables under a heading, without any arguments.
    private func documented(under heading: String) throws -> Set<String> {
        let lines = try String(contentsOf: repository.appending(path: "docs/themes.md"), encoding: .utf8)
            .split(separator: "\n")
        let start = try #require(lines.firstIndex { $0.hasPrefix("#") && $0.hasSuffix("# " + heading) })
        let cells = lines[(start + 1)...].prefix { !$0.hasPrefix("##") }.compactMap {
            $0.prefixMatch(of: /\| ([^|]*)/)?.1
        }
        return Set(cells.flatMap { $0.matches(of: /`([^`(]+)[^`]*`/).map { String($0.1) } })
    }

    @Test(arguments: [
        ("The site", SiteObject.fields.names),
        ("A post or page", DocumentObject.fields.names + DocumentObject.yieldingFields.names),
        ("A list", ListObject.fields.names), ("A tag or category", TermObject.fields.names),
        ("A date", DateObject.fields.names), ("A heading", ContentsEntry.fields.names),
        ("The appearance", AppearanceObject.fields.names), ("Writing a tag", TagObject.fields.names),
    ])
    func everyFieldIsListed(heading: String, names: [String]) throws {
        #expect(try documented(under: heading) == Set(names))
    }

    @Test func everyFilterAndFunctionIsListed() throws {
        let site = try TestSite()
        let folder = try SiteFolder(root: site.folder.path)
        let helpers = BlogHelpers(
            site: folder, language: "en", translations: Translations(Node(builtIn: "")), files: ThemeFiles(of: folder))
        #expect(try documented(under: "Filters") == Set(helpers.filters.keys))
        #expect(try documented(under: "Functions") == Set(helpers.functions.keys))
    }

    @Test(arguments: [("Templates", "templates/", ".html"), ("Tags", "templates/tags/", "")])
    func everyTemplateIsListed(heading: String, folder: String, ending: String) throws {
        let names = ThemeFiles.builtIn.keys.compactMap { $0.string.removing(prefix: folder)?.removing(suffix: ".html") }
            .filter { !$0.contains("/") }.map { $0 + ending }
        try #require(!names.isEmpty)
        #expect(Set(names).subtracting(try documented(under: heading)) == [])
    }

    @Test func everySettingIsListed() throws {
        let file = try #require(ThemeFiles.builtInText(RelativePath(literal: "theme.yml")))
        var warnings: [Diagnostic] = []
        let keys = try Node.parse(file, warnings: &warnings).entries.map(\.key)
        let listed = try documented(under: "Settings").map { String($0.prefix { $0 != "." }) }
        #expect(Set(keys).subtracting(listed) == [])
    }
}
