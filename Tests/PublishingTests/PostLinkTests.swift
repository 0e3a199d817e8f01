import Content
import Support
import Testing

@testable import Markdown
@testable import Publishing
@testable import Rendering

@Test func anchorsAndFilesInAnotherSpellingResolve() throws {
    let site = try TestSite("-- content/img/Pot.SVG --\n<svg/>")
    try site.post("a", body: "[1](#whats-new) [2](b.md#green-tea-1) [3](#main) ![](/IMG/pot.svg)\n# What's new\n# main")
    try site.post("b", body: "[1](/a/#WHAT-S-NEW)\n# Green tea\n# Green tea\n# comments")
    let files = try site.build()
    for address in ["#What-s-new\">1", "/b/#Green-tea-1\">2", "#main-1\">3", "/img/Pot.SVG"] {
        #expect(files.file("a/index.html", has: "=\"" + address))
    }
    #expect(files.file("b/index.html", has: "/a/#What-s-new"))
    #expect(files.file("b/index.html", has: "<h1 id=\"comments\">"))
    #expect(LinkCheck(try site.load()).diagnostics.isEmpty)
}

@Test func aHeadingLeavesTheThemeItsComments() throws {
    let site = try TestSite(settings: "theme_config: {comments: {disqus: tea}}")
    try site.post("a", body: "# comments")
    #expect(try site.build().file("a/index.html", has: "<h1 id=\"comments-1\">"))
}

@Test func onlyOtherHostsOpenInANewTab() throws {
    let site = try TestSite(settings: "external_link: {enable: true, field: post, exclude: example.net}")
    try site.post(
        "a", body: "[1](https://example.org) [2](https://example.net/) [3](https://example.com/) [4](mailto:a@b.c)")
    let page = try #require(try site.build()["a/index.html"])
    #expect(page.contains("<a target=\"_blank\" rel=\"noopener\" href=\"https://example.org\">1"))
    #expect(page.ranges(of: "_blank").count == 1)
}

@Test func aNoteThatIsNotToBePublishedLeavesNoTrace() throws {
    let site = try TestSite("-- content/posts/secret/Hidden.txt --\nHidden")
    try site.post("secret", "publish: false\ntags: Hidden", body: "Hidden")
    #expect(try site.build().allSatisfy { !$0.key.contains("secret") && !$0.value.contains("Hidden") })
}

@Test(arguments: [false, true])
func wikiLinksFindWhatTheyName(isVault: Bool) throws {
    let site = try TestSite("-- content/_files/Cup.svg --\n<svg/>" + (isVault ? "\n-- .obsidian/app.json --\n{}" : ""))
    try site.post("drinks/tea", "title: Green tea\naliases: [Sencha]")
    try site.post("secret", "publish: false")
    let context = try site.load().view.context
    let document = try #require(context.links.documents.all.first)
    let hooks = BodyHooks(document: document, context: context)
    func html(_ target: String, heading: String? = nil, label: String? = nil, isEmbed: Bool = false) -> String? {
        let place = document.source.file.location(at: 0)
        return hooks.html(
            for: WikiLink(target: target, heading: heading, label: label, isEmbed: isEmbed, size: [], location: place))
    }
    for name in ["TEA", "drinks/tea.md", "content/posts/drinks/tea", "green tea", "Sencha"] {
        #expect(html(name) == "<a href=\"/drinks/tea/\">\(name)</a>")
    }
    #expect(html("tea", heading: "A b", label: "<") == "<a href=\"/drinks/tea/#A%20b\">&lt;</a>")
    #expect(html("cup.svg", isEmbed: true) == "<img src=\"/attachments/files/Cup.svg\" alt=\"\">")
    #expect(hooks.demandedFiles.map(\.string) == ["attachments/files/Cup.svg"])
    #expect(html("secret", label: "later") == "later")
    #expect(html("coffee") == (isVault ? "coffee" : nil))
    #expect(hooks.diagnostics.count == (isVault ? 2 : 1))
}
