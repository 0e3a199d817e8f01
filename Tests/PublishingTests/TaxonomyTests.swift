import Content
import Support
import Testing

@testable import Publishing

@Suite struct TaxonomyTests {
    private func site(_ headers: [String], settings: String = "") throws -> TestSite {
        let site = try TestSite(hexo: "", settings: settings)
        for (index, header) in headers.enumerated() { try site.post("p\(index)", header, date: "202\(index)-01-01") }
        return site
    }

    @Test(arguments: [
        ("tags: [Node.js, 种菜, 일기, 007, 3.10]", "", ["007", "3-10", "Node-js", "种菜", "일기"]),
        ("tags: a, b", "", ["a-b"]), ("tags:\ntag: a", "", ["a"]), ("tags: [a\u{200B}b, '', ~]", "", ["ab"]),
        ("tags:\n- [a, b]\n- [c]\n- []", "", ["a-b", "c"]), ("tags:\n- a:\n  - b\n  - c", "", ["a", "b", "c"]),
        ("tags: [a b, a\u{A0}b]", "", ["a-b"]), ("tags: false", "", []), ("tags: {}", "", []),
        ("tags: [随笔, Tea]", "tag_map: {随笔: My Notes}\nfilename_case: 1", ["my-notes", "tea"]),
        ("tags: Tea", "filename_case: 2", ["TEA"]),
    ])
    func tagsGetHexosSlugs(header: String, settings: String, slugs: [String]) throws {
        let pages = try site([header], settings: settings).published().pages(under: "tags/")
        #expect(Array(pages.dropFirst()) == slugs.map { "tags/\($0)/" })
    }

    @Test(arguments: [
        ("[A, B]", ["A", "A/B"]), ("\n- [A, B]\n- C", ["A", "A/B", "C"]), ("\n- A:\n  - B", ["A", "A/B"]),
        ("[生活, 2020]", ["life", "life/2020"]),
    ])
    func categoriesAreChains(value: String, slugs: [String]) throws {
        let files = try site(["categories: \(value)"], settings: "category_map: {生活: life}").published()
        #expect(Array(files.pages(under: "categories/").dropFirst()) == slugs.map { "categories/\($0)/" })
    }

    @Test func caseTwinsShareThePageOfTheCommonestSpelling() throws {
        let files = try site(["tags: ios", "tags: iOS", "tags: iOS"]).published()
        #expect((0...2).allSatisfy { files.file("tags/iOS/index.html", has: "/p\($0)/") })
        #expect(files["tags/ios/index.html"]?.contains("/tags/iOS/") != false)
    }

    @Test(arguments: [("", "C-plus-plus"), ("tag_map: {C++: cpp}", "cpp")])
    func cKeepsItsAddressBesideItsRelatives(settings: String, slug: String) throws {
        let tags = ["C++", "c++", "C++", "C#", "C"].map { "tags: ['\($0)']" }
        let files = try site(tags, settings: settings).published()
        func posts(_ slug: String) -> [Int] {
            (0...4).filter { files.file("tags/\(slug)/index.html", has: "/p\($0)/") }
        }
        #expect([posts("C"), posts(slug), posts("C-sharp")] == [[4], [0, 1, 2], [3]])
    }
}
