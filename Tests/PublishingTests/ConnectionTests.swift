import Support
import Testing

@testable import Publishing
@testable import Rendering

/// Related posts and backlinks.
struct ConnectionTests {
    private func slugs(_ list: String, of slug: String, in site: TestSite) throws -> String {
        try site.show("{{ page.\(list) | map(attribute='slug') | join(' ') }}", at: slug + "/index.html").trimmed
    }

    /// A date that grows with `step`.
    private func date(_ step: Int) -> String { "\(1980 + step / 12)-\(step % 12 + 1)-10" }

    @Test func moreAndRarerSharedTermsComeFirst() throws {
        let site = try TestSite(settings: "theme_config: {related_posts: 3}")
        try site.post("rare", "tags: [oolong]", date: date(0))
        try site.post("both", "tags: [tea, oolong]", date: date(1))
        for number in 2..<14 { try site.post("common\(number)", "tags: [tea]", date: date(number)) }
        try site.post("own", "tags: [tea, oolong]", date: date(20))
        try site.post("other", "tags: [bees]", date: date(21))
        #expect(try slugs("related_posts", of: "own", in: site) == "both rare common13")
        #expect(try slugs("related_posts", of: "other", in: site) == "")
    }

    @Test(arguments: ["unlisted: true", "hidden: true", "published: false"])
    func whatIsKeptFromReadersIsNeverSuggested(header: String) throws {
        let site = try TestSite()
        try site.post("own", "categories: [tea]")
        try site.post("open", "categories: [tea]", body: "[a](/own/)")
        try site.post("secret", "categories: [tea]\n" + header, body: "[a](/own/)")
        #expect(try slugs("related_posts", of: "own", in: site) == "open")
        #expect(try slugs("backlinks", of: "own", in: site) == "open")
    }

    @Test(arguments: [
        "[a](/绿-tea/)", "[a](/%E7%BB%BF-tea/#top 'Title')", "[a](绿-tea.md)", "[a](<./绿-tea.md>)", "[a](../绿-tea)",
        "[a](https://example.com/绿-tea/)", "<https://example.com/%E7%BB%BF-tea/>", "[a][b]\n\n[b]:\n  /绿-tea/",
        "See https://example.com/%E7%BB%BF-tea/.", "<a class=x href='/绿-tea/?a=1&amp;b'>a</a>", "[[绿-tea]]",
        "<A HREF=/绿-tea/>a</A>", "[[green tea|a]]", "{% post_link 绿-tea %}", "{% post_link 'Green tea' a %}",
        "{% btn /绿-tea/, Tea %}",
    ])
    func everyKindOfLinkIsABacklinkExceptInCode(link: String) throws {
        let site = try TestSite()
        try site.post("绿-tea", "title: Green tea", body: link)
        try site.post("linking", body: link + "\n\n" + link)
        try site.post("code", body: "```\n\(link)\n```")
        #expect(try slugs("backlinks", of: "绿-tea", in: site) == "linking")
    }

    @Test func showingAPostRendersOnlyThoseThatMentionIt() throws {
        let site = try TestSite(settings: "theme_config: {related_posts: true, backlinks: true}")
        for number in 0..<20 {
            try site.post("p\(number)", "tags: [tea]", date: date(number), body: "[next](/p\(number + 1)/)")
        }
        let loaded = try site.load()
        #expect(loaded.output(at: RelativePath(literal: "p7/index.html")) != nil)
        let rendered = loaded.catalog.documents.ids.filter(loaded.view.bodies.isRendered)
        #expect(rendered.map { loaded.catalog[$0].slug } == ["p7", "p6"])
    }

    @Test func frontMatterOfTheSameNameComesThrough() throws {
        let site = try TestSite(settings: "theme_config: {related_posts: true, backlinks: true}")
        try site.post("own", "tags: [tea]\nrelated_posts: [a, b]\nbacklinks: false")
        try site.post("other", "tags: [tea]", body: "[a](/own/)")
        let files = try site.build()
        #expect(files.file("own/index.html", has: "Related posts") && !files.file("own/index.html", has: "Linked from"))
        #expect(try site.show("{{ page.related_posts | join }}", at: "own/index.html").trimmed == "ab")
    }

    @Test(arguments: [("", 0), ("false", 0), ("true", 4), ("1", 1), ("'6'", 6), ("{limit: 2}", 2), ("many", 0)])
    func theSettingIsASwitchOrACount(value: String, count: Int) throws {
        let site = try TestSite(settings: "theme_config:\n  related_posts: \(value)")
        for number in 0..<9 { try site.post("p\(number)", "tags: [tea]", date: date(number)) }
        #expect(try site.build().file("p8/index.html", has: "connections.css") == (count > 0))
        #expect(site.said.contains { $0.contains("is not a number of related posts") } == (value == "many"))
        #expect(try site.show("{{ appearance.related_posts | length }}", at: "p8/index.html").trimmed == "\(count)")
    }

    @Test(arguments: [
        ("butterfly", "related_post: {enable: true, limit: 3}", 3), ("butterfly", "related_post: {enable: false}", 0),
        ("next", "related_posts: {enable: true, params: {maxCount: 5}}", 5), ("next", "related_posts: 2", 2),
        ("next", "related_posts: {enable: false, params: {maxCount: 5}}", 0),
        ("stellar", "article: {related_posts: {enable: true, max_count: 2}}", 2),
        ("redefine", "articles: {recommendation: {enable: true}}", 4),
    ])
    func theOldThemesSwitchIsTaken(theme: String, settings: String, count: Int) throws {
        let site = try TestSite(hexo: "", settings: "theme: \(theme)\ntheme_config: {\(settings)}")
        for number in 0..<9 { try site.post("p\(number)", "tags: [tea]", date: date(number)) }
        let page = try #require(try site.build()["p8/index.html"])
        let list = page.firstMatch(of: /(?s)<nav class="connections.*?<\/nav>/)?.0 ?? ""
        #expect(list.ranges(of: "<li>").count == count)
    }

    @Test(arguments: ["column", "sidebar", "cards"], [31, 61, 200])
    func aNewPostChangesAtMostTenOldOnes(look: String, step: Int) throws {
        let site = try TestSite(settings: "theme_config: {look: \(look), related_posts: true, backlinks: true}")
        for number in 0..<60 {
            let tags = "tags: [all, a\(number % 3), b\(number % 11)]"
            try site.post("old\(number)", tags, date: date(2 * number), body: "[a](/old\(number / 2)/)")
        }
        let before = try site.build().filter { $0.key.hasPrefix("old") }
        try site.post("new", "tags: [all, a0, a1, b3, b4]", date: date(step))
        let after = try site.build()
        #expect(before.count == 60 && before.values.allSatisfy { $0.contains("Related posts") })
        #expect((1...10).contains(before.count { after[$0.key] != $0.value }))
    }
}
