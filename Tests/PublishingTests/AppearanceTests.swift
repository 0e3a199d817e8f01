import Support
import Testing

@testable import Publishing

private let links = "{% for l in LIST recursive %}{{ l.name }}={{ l.link or '' }}({{ loop(l.children) }}) {% endfor %}"

@Suite struct AppearanceTests {
    private func shown(_ template: String, theme: String, files: String = "") throws -> String {
        let site = try TestSite(files, settings: "theme_config:\n  " + theme.replacing("\n", with: "\n  "))
        try site.post("a", "tags: x")
        return try site.show(template, at: "a/index.html").trimmed
    }

    @Test(arguments: [
        "menu: {about: /me/, More: {Link: /l/}}",
        "menu:\n- {name: About, url: /me/}\n- {name: More, items: [{name: Link, url: l/}]}",
        "menu:\n  about: /me/ || fa fa-user\n  More||fas fa-list:\n    Link: /l/ || fas fa-link",
        "menu:\n- About: /me/\n- More:\n  - Link || /l/ || fas fa-link",
    ])
    func aMenuIsReadInEachShapeThatPeopleWrite(theme: String) throws {
        #expect(
            try shown(links.replacing("LIST", with: "appearance.menu"), theme: theme)
                == "About=/me/() More=(Link=/l/() )")
    }

    @Test func theDefaultMenuNamesWhatTheSiteHas() throws {
        let menu = links.replacing("LIST", with: "appearance.menu")
        let friends = "friends: [{name: Bees, url: 'https://example.org/'}]"
        #expect(
            try shown(menu, theme: friends, files: "-- content/about.md --\nMe.")
                == "Archives=/archives/() Tags=/tags/() Links=/links/() About=/about.html()")
        #expect(try shown(menu, theme: "menu: false") == "")
    }

    @Test(arguments: [
        ("by-nc-sa", "CC BY-NC-SA 4.0 https://creativecommons.org/licenses/by-nc-sa/4.0/"),
        ("CC BY 3.0", "CC BY 3.0 https://creativecommons.org/licenses/by/3.0/"),
        ("zero", "CC0 1.0 https://creativecommons.org/publicdomain/zero/1.0/"),
        ("{name: Mine, url: /terms/}", "Mine /terms/"), ("false", ""),
    ])
    func aLicenceGetsItsNameAndAddress(written: String, expected: String) throws {
        #expect(
            try shown("{{ appearance.licence.name }} {{ appearance.licence.link }}", theme: "license: " + written)
                == expected)
    }

    @Test(arguments: [
        ("Tea<br>and <b>cake</b>", "Tea and cake"), ("List<T> & <p> tags", "List&lt;T&gt; &amp; &lt;p&gt; tags"),
    ])
    func aTaglineLosesItsMarkupAndKeepsItsWords(written: String, expected: String) throws {
        #expect(
            try TestSite(settings: "subtitle: '\(written)'").show("{{ site.subtitle }}", at: "index.html") == expected)
    }

    @Test(arguments: [
        ("{mneu: {A: /a/}}", "did you mean 'menu'?"), ("{comments: {walin: {server: a}}}", "did you mean 'waline'?"),
        ("{look: crads}", "did you mean 'cards'?"), ("{zoom: flase}", "write true or false"),
    ])
    func aSlipInTheThemeSettingsIsNamedAndStopsNothing(theme: String, help: String) throws {
        let site = try TestSite(settings: "theme_config: " + theme)
        #expect(try site.build()["index.html"] != nil)
        #expect(site.report.diagnostics.map(\.help) == [help])
    }

    @Test func checkCoversTheAddressesInThemeSettings() throws {
        let site = try TestSite(
            settings: "theme_config: {avatar: /me.png, menu: {A: /gone/, B: /}, footer: '<img src=/f.png>'}")
        #expect(
            LinkCheck(try site.load()).diagnostics.map(\.message) == [
                "the image or file '/me.png' is missing", "the link '/gone/' leads nowhere",
                "the image or file '/f.png' is missing",
            ])
    }

    @Test(arguments: ["themes/default", "themes/old"])
    func ownTemplatesWorkBesideAJavaScriptThemeAndDropNoFile(folder: String) throws {
        let names = [
            "ads.txt", "robots.txt", "favicon.ico", "img/cover.png", "img/me.png", "img/paper.png", "img/unused.png",
            "js/main.js",
        ]
        let files = names.map { "-- themes/old/source/\($0) --\nold" }.joined(separator: "\n")
        let site = try TestSite(
            hexo: files
                + "\n-- themes/old/layout/post.ejs --\n-- source/css/own.css --\np { background: url('../img/paper.png') }",
            settings: "theme: old\ntheme_config: {avatar: /img/me.png, custom_css: /css/own.css}")
        try site.post("a", "cover: /img/cover.png", body: "{% mine %}")
        let before = try site.build()
        #expect(names.filter { before[$0] != "old\n" } == ["img/unused.png", "js/main.js"])
        #expect(site.hasSaid("add themes/default/templates/tags/mine.html"))

        try site.folder.write(folder + "/templates/tags/mine.html", "Mine!")
        let after = try site.build()
        #expect(after.file("a/index.html", has: "Mine!") && Set(after.keys) == Set(before.keys))
    }
}
