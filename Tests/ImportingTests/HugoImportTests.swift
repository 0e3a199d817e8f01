import Testing

@testable import Importing

@Suite struct HugoImportTests {
    private let settings = "baseURL = 'https://example.com/'\ntitle = 'Tea'\n"

    private func post(_ header: String = "", body: String = "Words.") -> String {
        "---\ntitle: Green\ndate: 2020-05-17\n\(header)\n---\n\(body)\n"
    }

    @Test func feedsKeepTheirAddressesAndIDs() throws {
        let site = try ImportedFixture(["hugo.toml": settings, "content/posts/a.md": post("tags: [Web Dev]")]).build()
        for path in ["index.xml", "posts/index.xml", "tags/web-dev/index.xml"] {
            #expect(site[path]?.contains("<guid>https://example.com/posts/a/</guid>") == true, "\(path)")
        }
        #expect(site["posts/index.html"]?.contains("/archives/") == true)
    }

    @Test func aTermIsShownByItsTitleAtItsOldAddress() throws {
        let site = try ImportedFixture([
            "hugo.toml": settings, "content/tags/learn/_index.md": "---\ntitle: 学习\n---",
            "content/posts/a.md": post("tags: [Learn]"),
        ]).build()
        #expect(site["posts/a/index.html"]?.contains("学习") == true)
        #expect(site["tags/learn/index.html"]?.contains("href=\"/posts/a/\"") == true)
    }

    @Test func aSeriesNeedsNoTaxonomy() throws {
        let files = ["hugo.toml": settings, "content/posts/a.md": post("series: {main: brewing, part: one}")]
        #expect(try ImportedFixture(files).build()["series/brewing/index.html"]?.contains("/posts/a/") == true)
    }

    @Test func aPlainShortcodeBecomesATag() throws {
        let imported = try ImportedFixture([
            "hugo.toml": settings,
            "layouts/shortcodes/box.html":
                "<div class=\"{{ .Get \"kind\" | default \"plain\" }}\">{{ with .Get \"title\" }}<b>{{ . }}</b>{{ end }}{{ .Inner | markdownify }}</div>",
            "content/posts/a.md": post(body: "{{< box title=\"A & B\" >}}\n*hot*\n{{< /box >}}"),
        ])
        let page = try #require(try imported.build()["posts/a/index.html"])
        #expect(page.contains("<div class=\"plain\"><b>A &amp; B</b>"))
        #expect(page.contains("<em>hot</em>"))
        #expect(imported.diagnostics.isEmpty)
    }

    @Test func referencesCoversAndTagLikeTextSurvive() throws {
        let site = try ImportedFixture([
            "hugo.toml": settings, "assets/used.svg": "<svg/>", "assets/unused.svg": "<svg/>",
            "content/posts/a.md": post("cover: {image: used.svg}", body: "[b]({{< ref \"b.md\" >}}) {% youtube x %}"),
            "content/posts/b.md": post("slug: other"),
        ]).build()
        let page = try #require(site["posts/a/index.html"])
        #expect(page.contains("<a href=\"/posts/other/\">b</a> {% youtube x %}"))
        #expect(site["used.svg"] != nil && site["unused.svg"] == nil)
    }

    @Test func themeSettingsCarryOver() throws {
        let sources = try ImportedFixture([
            "config/_default/hugo.toml": settings + "disqusShortname = 'tea'\ngoogleAnalytics = 'G-1'",
            "config/_default/menus.toml":
                "[[main]]\nname = 'B'\nurl = 'b/'\nweight = 2\n[[main]]\nname = 'A'\nurl = '/a/'\nweight = 1",
            "config/_default/params.yaml": "social: {GitHub: tea}", "content/posts/a.md": post(),
        ]).sources()
        for line in ["    A: /a/\n    B: /b/", "GitHub: https://github.com/tea", "shortname: tea", "google: G-1"] {
            #expect(sources["site.yml"]?.contains(line) == true, "\(line)")
        }
    }

    @Test func whatHugoHeldBackStaysUnpublished() throws {
        let site = try ImportedFixture([
            "hugo.toml": settings, "content/posts/a.md": post(),
            "content/posts/b.md": post("draft: true", body: "unripe"),
            "content/posts/c.md": post("password: x", body: "unripe"),
            "content/posts/d.md": "+++\ndraft = = true\n+++\nunripe",
        ]).build()
        #expect(site["posts/a/index.html"] != nil)
        #expect(!site.values.contains { $0.contains("unripe") })
    }
}
