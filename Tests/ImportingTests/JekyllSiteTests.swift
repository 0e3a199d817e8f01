import Testing

@Suite struct JekyllSiteTests {
    @Test func aPlainIncludeBecomesATag() throws {
        let site = try ImportedFixture([
            "_config.yml": "url: https://example.com",
            "_includes/box.html": "<div class=\"box\">{{ include.words }}</div>\n",
            "_posts/2020-05-07-tea.md": "---\n---\n{% include box.html words='Hot tea' %}\n",
        ])
        #expect(try site.sources()["content/posts/tea.md"]?.contains("{% box \"Hot tea\" %}") == true)
        #expect(try site.build()["2020/05/07/tea.html"]?.contains("<div class=\"box\">Hot tea</div>") == true)
    }

    @Test func aCauseIsListedOnceAndNoIncludeLeavesTheSource() throws {
        let post = "---\n---\n\n{% include ../../../etc/hostname words='Kept' %}\n"
        let site = try ImportedFixture([
            "_config.yml": "url: https://example.com", "_posts/2020-05-07-a.md": post, "_posts/2020-05-08-b.md": post,
        ])
        #expect(site.diagnostics.map { $0.location?.line } == [4])
        #expect(site.diagnostics.first?.message.hasSuffix("also at _posts/2020-05-08-b.md:4") == true)
        #expect(try site.sources()["content/posts/a.md"]?.hasSuffix("\nKept\n") == true)
    }

    @Test func handMadeListsAreKeptOrRedirected() throws {
        let output = try ImportedFixture([
            "_config.yml": "url: https://example.com",
            "_posts/2020-05-07-tea.md": "---\ntitle: Green tea\ntags: drinks hot\n---\n",
            "tag/drinks.md": "---\nlayout: tag_page\ntag: drinks\npermalink: /tag/drinks/\n---\n",
            "all.html": "---\n---\n{% for post in site.posts %}{{ post.title }}{% endfor %}",
        ]).build()
        #expect(output["tag/drinks/index.html"]?.contains("Green tea") == true)
        #expect(output["all.html"]?.contains("/archives/") == true)
    }

    @Test func onlyPublicSettingsAndFilesCarryOver() throws {
        let sources = try ImportedFixture([
            "_config.yml": "url: https://example.com\ndisqus_username: tea\ndeploy_token: hush\nexclude: [notes/]",
            "_layouts/post.html": "var disqus_identifier = \"{{page.id}}\";",
            "_posts/2020-05-07-tea.md": "Words",
            "notes/a.txt": "hush", "Gemfile": "hush", "_site/a.txt": "hush", ".env": "hush", "img/a.svg": "<svg/>",
        ]).sources()
        #expect(!sources.values.contains { $0.contains("hush") })
        #expect(sources["content/img/a.svg"] == "<svg/>")
        #expect(sources["site.yml"]?.contains("shortname: tea") == true)
        #expect(sources["content/posts/tea.md"]?.contains("thread: /2020/05/07/tea\n") == true)
    }
}
