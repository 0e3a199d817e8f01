import Testing

struct LanguageTests {
    private func bilingual(_ settings: String = "languages: [zh-CN, en]") throws -> TestSite {
        let site = try TestSite(
            "-- content/about/index.md --\n关于\n-- content/about/index.en.md --\nAbout", settings: settings)
        try site.post("tea", "title: 茶\ntags: [drinks]", body: "![](cup.svg) [en](tea.en.md)")
        try site.post("tea.en", "title: Tea\ntags: [drinks]", body: "![](cup.svg) [zh](tea.md)")
        try site.folder.write("content/posts/tea/cup.svg", "<svg/>")
        try site.post("rice", "title: 米")
        try site.post("pot", "title: Pot\nlang: en-US", body: "[a](tea.md) {% post_link tea %} [[tea]] [b](rice.md)")
        return site
    }

    @Test func eachLanguageHasItsOwnPagesListsFeedAndSearch() throws {
        let files = try bilingual().build()
        #expect(
            files.pages(under: "en/") == [
                "en/", "en/about/", "en/archives/", "en/archives/2024/", "en/archives/2024/05/", "en/pot/",
                "en/search/",
                "en/tags/", "en/tags/drinks/", "en/tea/",
            ])
        for name in ["index.html", "atom.xml", "search/index.json"] {
            #expect(files.file(name, has: "米") && !files.file(name, has: "Pot"), "\(name)")
            #expect(files.file("en/" + name, has: "Pot") && !files.file("en/" + name, has: "米"), "\(name)")
        }
        #expect(files.file("en/index.html", has: "href=\"/en/archives/\">Archives"))
        #expect(files.file("index.html", has: "href=\"/archives/\">归档"))
        #expect(files.file("en/tea/index.html", has: "<img src=\"/tea/cup.svg\""))
    }

    @Test func translationsNameEachOther() throws {
        let files = try bilingual().build()
        for page in ["tea/index.html", "en/tea/index.html", "sitemap.xml"] {
            #expect(files.file(page, has: "hreflang=\"en\" href=\"https://example.com/en/tea/\""), "\(page)")
            #expect(files.file(page, has: "hreflang=\"zh-CN\" href=\"https://example.com/tea/\""), "\(page)")
        }
        #expect(files.file("tags/drinks/index.html", has: "<a href=\"/en/tags/drinks/\" lang=\"en\""))
        #expect(files.file("rice/index.html", has: "<a href=\"/en/\" lang=\"en\" hreflang=\"en\">English</a>"))
        #expect(!files.file("rice/index.html", has: "<link rel=\"alternate\" hreflang"))
    }

    @Test func aLinkPrefersTheReadersLanguage() throws {
        let files = try bilingual().build()
        let links =
            "<a href=\"/en/tea/\">a</a> <a href=\"/en/tea/\">Tea</a> <a href=\"/en/tea/\">tea</a> <a href=\"/rice/\">"
        #expect(files.file("en/pot/index.html", has: links))
        #expect(files.file("en/tea/index.html", has: "<a href=\"/tea/\">zh</a>"))
        #expect(files.file("tea/index.html", has: "<a href=\"/en/tea/\">en</a>"))
    }

    @Test func aLanguageHasItsOwnTitleMenuAndFolder() throws {
        let site = try bilingual(
            """
            theme_config: {menu: {Me: /about/, 米: /rice/}}
            languages:
              zh-CN:
              en: {title: Tea notes, path: english, theme_config: {menu: {Myself: /about/}}}
              ja:
            """)
        let files = try site.build()
        #expect(files.file("english/index.html", has: "<title>Tea notes</title>"))
        #expect(files.file("english/atom.xml", has: "<title>Tea notes</title>"))
        #expect(files.file("english/index.html", has: "href=\"/english/about/\">Myself"))
        #expect(!files.file("english/index.html", has: ">米<") && files.file("ja/index.html", has: "href=\"/rice/\">米<"))
        #expect(site.said == [])
    }

    @Test func aKeyPairsFilesOfDifferentNames() throws {
        let site = try bilingual()
        try site.post("en/congee", "lang: en\ntranslation_key: rice")
        try site.post("salt", "permalink: /s/")
        try site.post("salt.en", "permalink: /s/")
        let files = try site.build()
        #expect(files.file("rice/index.html", has: "<a href=\"/en/congee/\" lang=\"en\""))
        #expect(files.file("s/index.html", has: "<a href=\"/en/s/\" lang=\"en\""))
    }

    @Test func withOneLanguageNothingMoves() throws {
        let pages = try bilingual("").build().pages()
        #expect(pages.contains("tea.en/") && pages.contains("pot/") && !pages.contains("en/"))
    }

    @Test(arguments: [("[en, ../x]", "is not the code of a language"), ("[zh, zh-CN]", "is listed twice")])
    func aWrongListIsRefused(list: String, problem: String) throws {
        let error = #expect(throws: (any Error).self) { try TestSite(settings: "languages: \(list)").load() }
        #expect("\(String(describing: error))".contains(problem))
    }
}
