import Support
import Testing

@Suite struct SettingMessageTests {
    @Test(arguments: [
        ("archive_dir: \"\"", "archive_dir puts the home page and the archive both at /index.html"),
        (
            "index_generator: {path: archives}",
            "index_generator.path puts the home page and the archive both at /archives/index.html"
        ),
        ("tag_dir: categories", "tag_dir puts the tag 'tea' and the category 'tea' both at /categories/tea/index.html"),
    ])
    func twoListsAtOneAddressBlameTheSettingOnce(setting: String, message: String) throws {
        let site = try TestSite(settings: setting + "\nper_page: 1")
        for name in ["a", "b"] { try site.post(name, "tags: tea\ncategories: tea") }
        try site.build()
        #expect(site.said.count == 1)
        #expect(site.said.allSatisfy { $0.hasPrefix("site.yml:4:") && $0.hasSuffix(message) }, "\(site.said)")
    }

    @Test(arguments: [
        ("sitemap: 'sitemap.txt'", "not a single value", "write {path: sitemap.txt}"),
        ("feed: /rss.xml", "not a single value", "write {path: /rss.xml}"),
        ("abbrlink: crc32", "not a single value", "its keys include alg, rep"),
        ("sitemap:\n  where:sitemap.txt", "expected 'key: value' lines", "put a space after each colon"),
    ])
    func aValueInPlaceOfAGroupSaysWhatToWrite(setting: String, message: String, help: String) throws {
        let site = try TestSite(settings: setting)
        let said = try #require(throws: Diagnostics.self) { try site.load() }.all.map(\.description).joined()
        #expect(said.contains(message) && said.contains(help), "\(said)")
    }
}
