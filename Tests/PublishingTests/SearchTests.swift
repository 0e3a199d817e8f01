import Foundation
import Support
import Testing

@Test func editingAPostChangesAtMostTwoIndexFiles() throws {
    let site = try TestSite()
    for number in 0..<200 { try site.post("p\(number)") }
    #expect(try site.build().keys.count { $0.hasPrefix("search/") && $0.hasSuffix(".json") } == 5)
    try site.post(
        "p7", "title: New\ntags: fresh", date: "2001-01-01", body: String(repeating: "longer ", count: 50_000))
    try site.build()
    #expect(site.report.written.count { $0.parent?.string == "search" && $0.fileExtension == "json" } == 2)
}

@Test func theIndexHoldsPlainTextAndOnlyWhatIsSearchable() throws {
    let site = try TestSite(
        "-- content/drafts/d.md --\nDraft\n-- content/about.md --\n---\nsearch: false\n---\nPrivate")
    try site.post(
        "x", "title: '</script>\"茶\"'\ntags: [a]", body: "**粗**体 & `a<b>`\n\n```js\nlet my_name = \"\\n\"\n```")
    let output = try site.build()
    let shard = try JSONDecoder().decode([[String]].self, from: Data(output["search/0.json", default: ""].utf8))
    #expect(shard == [["/x/", "粗体 & a<b> let my_name = \"\\n\""]])
    #expect(
        output["search/index.json"]
            == #"{"version":1,"shards":1,"posts":[["/x/","\u003c/script>\"茶\"","2024-05-17","a"]]}"#)
    #expect(try !TestSite(settings: "search: false").build().keys.contains { $0.hasPrefix("search") })
}

@Test func wordsCountCJKCharactersAndHeadingsNest() throws {
    let site = try TestSite()
    try site.post(
        "x", body: "## A\n#### B\n### C\n# D\n\n用Swift写，it's well-known — 好。" + String(repeating: "字", count: 1200))
    let template =
        "{{ page.word_count }} {{ page.reading_time }} {% for h in page.toc %}{{ h.id }}({{ h.children | map(attribute='text') | join }}){% endfor %}"
    #expect(try site.show(template, at: "x/index.html") == "1210 3 A(BC)D()")
}

@Test func robotsNamesTheSitemapUnlessTheSiteHasItsOwn() throws {
    #expect(
        try TestSite().build()["robots.txt"] == "User-agent: *\nDisallow:\n\nSitemap: https://example.com/sitemap.xml\n"
    )
    #expect(try TestSite("-- content/robots.txt --\nmine").build()["robots.txt"] == "mine\n")
}
