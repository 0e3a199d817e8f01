import Content
import Support
import Testing

@testable import Publishing

extension TestSite {
    /// Builds, and expects no error.
    func published() throws -> [String: String] {
        let files = try build()
        #expect(!report.diagnostics.hasErrors, "\(said)")
        return files
    }

    func hasSaid(_ text: String) -> Bool { report.diagnostics.contains { $0.description.contains(text) } }
}

@Suite struct AddressTests {
    @Test(arguments: [
        (":year/:month/:day/:title/", "", "2020/01/02/sub/My Post/index.html"),
        (":i_month/:i_day/:hour:minute:second.html", "", "1/2/030405.html"),
        (":name/", "", "My Post/index.html"),
        (":post_title/", "title: Café, Hello!", "cafe-hello/index.html"),
        (":timestamp/", "", "1577934245/index.html"),
        (":hash/", "", "a081bb1434db/index.html"),
        (":category/:name/", "categories: [A b, C]", "A-b/C/My Post/index.html"),
        (":category/:name/", "", "uncategorized/My Post/index.html"),
        ("p/:id/", "id: 007", "p/007/index.html"),
        (":lang/:name/", "lang: fr", "fr/My Post/index.html"),
        (":lang/:name/", "", "en/My Post/index.html"),
        (":other/:name/", "", "undefined/My Post/index.html"),
        (":name/", "slug: ignored", "My Post/index.html"),
        (":name/", "permalink: /own/:year/", "own/:year/index.html"),
        (":name/", "permalink: foo/bar", "foo/bar"),
        (":abbrlink/", "abbrlink: 1234e5", "1234e5/index.html"),
        (":abbrlink/", "abbrlink: 01234567", "01234567/index.html"),
        (":abbrlink/", "title: 123456789\nabbrlink: 0", "47933/index.html"),
    ])
    func aPatternGivesHexosAddress(pattern: String, header: String, path: String) throws {
        let site = try TestSite(hexo: "", settings: "permalink: \(pattern)\npermalink_defaults:\n  lang: en")
        try site.post("sub/My Post", header, date: "2020-01-02 03:04:05")
        #expect(try site.published().file(path, has: "Words."))
    }

    @Test func aMissingAbbrlinkComesFromTheTitleAndTheSourceStays() throws {
        let site = try TestSite(hexo: "", settings: "permalink: p/:abbrlink/\nabbrlink: {alg: crc32, rep: hex}")
        try site.post("a", "title: 123456789")
        try site.post("b", "title: 123456789")
        let before = try site.folder.files(in: "source")
        #expect(try site.published().pages(under: "p/") == ["p/cbf43926/", "p/cbf43927/"])
        #expect(site.hasSaid("made from its title"))
        #expect(try site.folder.files(in: "source") == before)
    }

    @Test func aNewPostFollowsItsScaffoldAndNameAndGetsAnAbbrlink() throws {
        let site = try TestSite(
            hexo: "-- scaffolds/post.md --\n---\ntitle: {{ title }}\ndate: {{ date }}\nmood: fine\n---",
            settings: "permalink: p/:abbrlink/\nnew_post_name: :year-:month-:day-:title.md\ntimezone: UTC")
        let authoring = Authoring(site: try SiteFolder(root: site.folder.path), now: 1_577_934_245)
        var notices: [Diagnostic] = []
        let path = try authoring.create(title: "123456789", layout: "post", notices: &notices)
        #expect(path == "source/_posts/2020-01-02-123456789.md")
        #expect(try site.folder.read(path).contains("date: 2020-01-02 03:04:05\nmood: fine\nabbrlink: '47933'\n"))
        #expect(try site.published().pages(under: "p/") == ["p/47933/"])
    }

    @Test func fileNamesGiveSlugsAndMissingDates() throws {
        let site = try TestSite(
            hexo: "-- source/_posts/2019-03-04-My Post.md --\nA\n-- source/_posts/2019.3.5 no match.md --\nB",
            settings: "permalink: p/:year/:day/:title/\nnew_post_name: :year-:month-:day-:title.md")
        #expect(try site.published().pages(under: "p/") == ["p/2019/04/My Post/", "p/2019/05/2019-3-5-no-match/"])
        #expect(site.hasSaid("its file name"))
    }

    @Test(arguments: [
        ("2020-1-2 3:04", "02"), ("2020/01/02", "02"), ("2020年1月2日", "02"), ("2020-01-02 23:59:59", "02"),
        ("2020-01-02 00:00:01", "02"), ("2020-01-02T03:04:05+08:00", "01"),
    ])
    func theDayIsTheOneThatHexoFiledItUnder(date: String, day: String) throws {
        let site = try TestSite(hexo: "", settings: "permalink: p/:day/\ntimezone: Asia/Shanghai")
        try site.post("a", date: date)
        #expect(try site.published().pages(under: "p/") == ["p/\(day)/"])
    }

    @Test func namesAreComposedAndEncodedInLinks() throws {
        let site = try TestSite(hexo: "")
        for name in ["cafe\u{301}", "F# 100%?", "春天"] { try site.post(name) }
        let files = try site.published()
        #expect(files.keys.contains { $0.utf8.elementsEqual("caf\u{E9}/index.html".utf8) })
        #expect(files["F# 100%?/index.html"] != nil && files["春天/index.html"] != nil)
        #expect(files.file("index.html", has: "/F%23%20100%25%3F/"))
    }

    @Test func twoPostsAtOneAddressStopTheBuild() throws {
        let site = try TestSite(hexo: "")
        try site.post("a")
        try site.post("b", "permalink: a/")
        #expect(try site.build().isEmpty)
        #expect(site.hasSaid("a.md") && site.hasSaid("b.md"))
    }

    @Test func eachListHasItsOwnPageSizeAndPlace() throws {
        let site = try TestSite(
            hexo: "",
            settings: """
                per_page: 2
                pagination_dir: n
                tag_dir: t
                category_dir: c
                archive_dir: old
                index_generator: {path: blog, per_page: 1}
                archive_generator: {per_page: 0, daily: true}
                category_generator: {per_page: 3}
                """)
        for name in ["x", "y", "z"] { try site.post(name, "tags: a\ncategories: b") }
        #expect(
            try site.published().pages() == [
                "blog/", "blog/n/2/", "blog/n/3/", "c/", "c/b/", "old/", "old/2024/", "old/2024/05/", "old/2024/05/17/",
                "search/", "t/", "t/a/", "t/a/n/2/", "x/", "y/", "z/",
            ])
    }

    @Test(arguments: [("yearly: false", 1), ("enabled: false", 0), ("enable: false", 3)])
    func archivesFollowOnlyTheKeysThatHexoReads(setting: String, count: Int) throws {
        let site = try TestSite(hexo: "", settings: "archive_generator:\n  \(setting)")
        try site.post("a")
        #expect(try site.published().pages(under: "archives").count == count)
    }

    @Test func postsArePinnedHiddenAndHeldBack() throws {
        let site = try TestSite(hexo: "-- source/_drafts/d.md --\nMarmalade", settings: "future: false\nper_page: 1")
        try site.post("pinned", "sticky: 2", date: "2001-01-01")
        try site.post("plain", "sticky: false")
        try site.post("hidden", "hidden: true")
        try site.post("later", date: "2999-01-01", body: "Marmalade")
        try site.post("held", "published: false\ntags: Marmalade", body: "Marmalade")
        try site.post("locked", "password: 1234\ntags: Marmalade", body: "Marmalade")
        let files = try site.published()
        #expect(files.file("index.html", has: "/pinned/") && files.file("page/2/index.html", has: "/plain/"))
        #expect(files["page/3/index.html"] == nil && files["hidden/index.html"] != nil)
        #expect(!files.values.contains { $0.contains("Marmalade") })
        #expect(site.hasSaid("has a password") && !site.hasSaid("1234\n"))
    }

    @Test func otherFilesAreRenderedCopiedOrLeftOut() throws {
        let site = try TestSite(
            hexo: """
                -- source/about.md --
                About
                -- source/moved.md --
                permalink: elsewhere
                ---
                -- source/part.html --
                <p>Part</p>
                -- source/bare.html --
                layout: false
                ---
                <p>Bare</p>
                -- source/raw/a.md --
                # Raw
                -- source/.htaccess --
                -- source/_private/a.txt --
                -- source/no.txt --
                -- source/old.txt~ --
                -- source/list.yml --
                a: b
                -- source/_posts/2020-01-02-h.html --
                <p>Post</p>
                """, settings: "skip_render: raw/**\ninclude: .htaccess\nexclude: no.txt")
        let files = try site.published()
        for path in ["about.html", "elsewhere.html", "part.html", "2020-01-02-h/index.html"] {
            #expect(files.file(path, has: "<html"), "\(path)")
        }
        #expect(files["bare.html"]?.trimmed == "<p>Bare</p>" && files["raw/a.md"] == "# Raw\n")
        #expect(files[".htaccess"] != nil && files["list.json"] != nil)
        #expect(["_private/a.txt", "no.txt", "old.txt~"].allSatisfy { files[$0] == nil })
    }

    @Test(arguments: [
        ("p/:title.html", "p/a/i.png"), ("p/:title/index.html", "p/a/index/i.png"), (":title", "a/i.png"),
    ])
    func assetsLieUnderTheirPost(pattern: String, path: String) throws {
        let site = try TestSite(
            hexo: "-- source/_posts/a/i.png --\nx", settings: "permalink: \(pattern)\npost_asset_folder: true")
        try site.post("a")
        #expect(try site.published()[path] == "x\n")
    }

    @Test func feedsAndSitemapsKeepTheirPaths() throws {
        let site = try TestSite(
            hexo: "", settings: "feed: {type: [atom, rss2], path: [a.xml, /f/r.xml]}\nsitemap: {path: map.xml}")
        try site.post("a")
        let files = try site.published()
        #expect(files.file("a.xml", has: "<feed") && files.file("f/r.xml", has: "<rss"))
        #expect(files.file("map.xml", has: "https://example.com/a/"))
    }

    @Test func aPageAtAListsAddressIsItsStub() throws {
        let site = try TestSite(
            hexo: "-- source/tags/index.md --\ntitle: Labels\n---\n-- source/archives/index.md --\ntitle: Past\n---")
        try site.post("a", "tags: tea")
        let files = try site.published()
        #expect(files.file("tags/index.html", has: "Labels") && files.file("tags/index.html", has: "/tags/tea/"))
        #expect(files.file("archives/index.html", has: "Past") && files.file("archives/index.html", has: "/a/"))
    }

    @Test func oldAddressesRedirectButNeverReplaceAPage() throws {
        let site = try TestSite(hexo: "-- redirects.yml --\n/gone/: /a/\n/a/: /b/")
        try site.post("a", "aliases: [/old/, was.html]")
        let files = try site.published()
        for path in ["gone/index.html", "old/index.html", "was.html"] { #expect(files.file(path, has: "/a/")) }
        #expect(files.file("a/index.html", has: "Words.") && site.hasSaid("redirect is not used"))
    }
}
