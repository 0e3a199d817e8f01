import Support
import Testing

@Test func aBlogGetsItsListsFeedAndSitemap() throws {
    let site = try TestSite(
        "-- content/about.md --\nHello.\n-- content/empty.md --",
        settings: "per_page: 2\npermalink: :year/:title/\ndomains: [例子.中国]")
    try site.post("a", "tags: 茶\ncategories: [Food, Hot drinks]", date: "2023-12-31 23:00")
    try site.post("b", "tags: [茶]", date: "2024-01-01")
    try site.post("c", "tags:\n\t- 茶", date: "2024-02-01")
    let output = try site.build()
    #expect(site.said == [])
    #expect(
        output.pages() == [
            "", "2023/a/", "2024/b/", "2024/c/", "archives/", "archives/2023/", "archives/2023/12/", "archives/2024/",
            "archives/2024/01/",
            "archives/2024/02/", "archives/page/2/", "categories/", "categories/Food/", "categories/Food/Hot-drinks/",
            "page/2/", "search/", "tags/", "tags/茶/",
            "tags/茶/page/2/",
        ])
    #expect(output["CNAME"] == "xn--fsqu00a.xn--fiqs8s\n" && output["404.html"] != nil && output["empty.html"] != nil)
    #expect(output.file("sitemap.xml", has: "<loc>https://example.com/tags/%E8%8C%B6/</loc>"))
    #expect(output.file("atom.xml", has: "<updated>2024-02-01T00:00:00+00:00</updated>"))
    #expect(
        try site.show("{{ page.posts | map(attribute='title') | join }} {{ page.next_link }}", at: "index.html")
            == "cb /page/2/")
}

@Test func aSitesOwnCNAMEWins() throws {
    let site = try TestSite("-- content/CNAME --\nold.example.com", settings: "domains: www.example.com")
    #expect(try site.build()["CNAME"] == "old.example.com\n")
    #expect(
        site.said == [
            "content/CNAME:1:1: warning: this file says 'old.example.com', but the first of 'domains' is www.example.com; the file is used"
        ])
}

@Test func aSiteInASubdirectoryHasItsPrefixOnce() throws {
    let site = try TestSite(
        "-- content/a.png --\n-- content/about/index.md --", settings: "url: https://example.com/blog")
    try site.post(
        "x", body: "![](/a.png) ![](/blog/a.png) [in](/about/) [out](/shop/) [up](../about/#me)\n\n<!-- more -->")
    let output = try site.build()
    for page in ["x/index.html", "index.html"] {
        #expect(output[page]?.ranges(of: "src=\"/blog/a.png\"").count == 2)
        #expect(["/blog/about/", "/shop/", "/blog/about/#me"].allSatisfy { output.file(page, has: "href=\"\($0)\"") })
    }
    #expect(output.file("atom.xml", has: "src=&quot;https://example.com/blog/a.png&quot;"))
    #expect(!output.values.contains { $0.contains("/blog/blog") })
}

@Test(arguments: [
    ("Asia/Shanghai", "2020-01-01 00:20", "2020-01-01T00:20:00+08:00"),
    ("America/New_York", "2020-07-01", "2020-07-01T00:00:00-04:00"),
    ("asia/shanghai", "2020-01-01T20:00:00Z", "2020-01-02T04:00:00+08:00"),
    ("UTC+8", "2020-01-01", "2020-01-01T00:00:00+08:00"),
    ("''", "2020-01-01 23:00 -0500", "2020-01-01T23:00:00-05:00"),
    ("America/New_York", "2020-03-08 02:30", "2020-03-08T02:30:00-04:00"),
])
func datesAreOnTheSitesClock(zone: String, written: String, shown: String) throws {
    let site = try TestSite(settings: "timezone: \(zone)")
    try site.post("x", date: written)
    #expect(try site.show("{{ page.date }}", at: "x/index.html") == shown)
}

@Test func draftsAppearOnlyWhenAskedFor() throws {
    let site = try TestSite("-- content/drafts/party.md --\nSurprise\n-- content/drafts/party/cake.png --")
    try site.post("later", "draft: true\ntags: surprise")
    #expect(try !site.build().contains { ($0 + $1).lowercased().contains(/party|later\/|surprise/) })
    let output = try site.build(drafts: true)
    #expect(["party/index.html", "party/cake.png", "later/index.html"].allSatisfy { output[$0] != nil })
}

@Test func aThemeOverridesOnlyTheFilesThatItHas() throws {
    let site = try TestSite(
        """
        -- themes/mine/templates/post.html --
        {% extends "default/post.html" %}{% block main %}{{ t("hi", page.title) }} {{ t("tags") }} {{ theme.size }} {{ theme.mood }} {{ asset("a.css") }}{% endblock %}
        -- themes/mine/languages/zh-CN.yml --
        hi: 你好，%s
        -- themes/mine/theme.yml --
        {size: 1, mood: calm}
        -- themes/mine/static/a.css --
        """, settings: "theme: mine\nlanguage: zh_cn\ntheme_config: {Size: 2}")
    try site.post("x", "title: <b>")
    let output = try site.build()
    #expect(output.file("x/index.html", has: "你好，&lt;b&gt; 标签 2 calm /a.css?v="))
    #expect(output["a.css"] != nil && output.file("index.html", has: "<html lang=\"zh-CN\""))
}

@Test func aMissingThemeIsAnErrorOnlyOnAnApusSite() throws {
    let (own, hexo) = (try TestSite(settings: "theme: defualt"), try TestSite(hexo: "", settings: "theme: next"))
    try own.build()
    #expect(own.said == ["site.yml:4:8: error: there is no theme 'defualt' in themes/"])
    #expect(try hexo.build()["index.html"] != nil)
    #expect(
        hexo.said == [
            "_config.yml: notice: 'next' is a JavaScript theme, so the built-in theme is used with its settings; "
                + "1 feature is lost"
        ])
}

@Test func templatesHaveTheBlogFiltersAndUnknownKeysButNoSecrets() throws {
    let site = try TestSite(
        "-- content/_data/links/a.yml --\n- 3.10",
        settings: "url: https://example.com/b\nmood: calm\ndeploy: {pass: hunter2}")
    try site.post("x", "code: 007\ncomments: no\nseen: 2020年1月2日")
    let template = """
        {{ page.date | date("dddd, MMM Do YYYY [at] h:mm A") }}|{{ page.seen | date("LL") }}|{{ page.code }}|{{ page.comments | flag(true) }}|\
        {{ url_for("/a b") }}|{{ "x/" | full_url_for }}|{{ config.mood }}{{ config.deploy }}|{{ data["links/a"][0] }}
        """
    #expect(
        try site.show(template, at: "x/index.html")
            == "Friday, May 17th 2024 at 9:30 AM|January 2, 2020|007|False|/b/a%20b|https://example.com/b/x/|calm|3.10")
}

@Test func orderByIgnoreAndLockedTagsAreFollowed() throws {
    let site = try TestSite(
        hexo: "",
        settings: "index_generator: {order_by: -rank date}\nignore: '**/c.md'\nencrypt: {tags: [{name: diary}]}")
    for (name, header) in [("a", "rank: 2"), ("b", "rank: 10"), ("c", "rank: 5"), ("d", "tags: diary")] {
        try site.post(name, header)
    }
    #expect(try site.show("{{ page.posts | map(attribute='title') | join }}", at: "index.html") == "ba")
    #expect(try site.build()["d/index.html"] == nil)
}

@Test func baidusSitemapKeepsItsAddress() throws {
    let output = try TestSite(hexo: "", settings: "baidusitemap: {path: baidusitemap.xml}").build()
    #expect(output["baidusitemap.xml"] != nil && output["baidusitemap.xml"] == output["sitemap.xml"])
}
