import Support
import Testing

@testable import Publishing

@Suite struct HexoAddressTests {
    @Test func aFolderGivesTheCategoryWhereNewPostsAreFiledByIt() throws {
        let site = try TestSite(hexo: "", settings: "new_post_name: :category/:title.md\npermalink: :category/:title/")
        try site.post("Swift/actors")
        try site.post("Swift/tea", "categories: Life")
        let files = try site.build()
        #expect(files.pages(under: "Swift/") == ["Swift/actors/"])
        #expect(files.pages(under: "Life/") == ["Life/tea/"])
        #expect(files.file("categories/Swift/index.html", has: "/Swift/actors/"))
    }

    @Test func linksAndFeedIdsSpellPunctuationAsHexoDoes() throws {
        let site = try TestSite(hexo: "")
        try site.post("it's-q&a:1")
        let files = try site.build()
        #expect(files.file("atom.xml", has: "<id>https://example.com/it's-q&amp;a:1/</id>"))
        #expect(files.file("index.html", has: "href=\"/it&#39;s-q&amp;a:1/\""))
    }

    @Test func anApusSiteKeepsTheSpellingThatItsFeedHad() throws {
        let site = try TestSite()
        try site.post("it's-q&a")
        #expect(try site.build().file("atom.xml", has: "<id>https://example.com/it%27s-q%26a/</id>"))
    }
}
