import Support
import Testing

private func site(_ body: String, settings: String = "") throws -> TestSite {
    let site = try TestSite(hexo: "", settings: settings)
    try site.post("x", body: body)
    return site
}

private func render(_ body: String, settings: String = "") throws -> String {
    try site(body, settings: settings).show("{{ page.content }}", at: "x/index.html")
}

@Test(arguments: [
    (
        "{% folding blue open, A, <b> %}\nc\n{% endfolding %}",
        "<details class=\"note info\" open><summary>A, &lt;b&gt;<"
    ),
    ("{% folding Yes, no %}c{% endfolding %}", "<details class=\"note plain\"><summary>Yes, no<"),
    ("{% fold danger @Mind %}c{% endfold %}", "<details class=\"note danger\"><summary>Mind<"),
    ("{% hideToggle One, two,#fff,red %}c{% endhideToggle %}", "<summary>One, two<"),
    ("{% hideBlock %}c{% endhideBlock %}", "<summary>Details<"),
    (
        "{% message color:danger 'icon:fas fa-x' \"title:A b\" %}\n    *c*\n{% endmessage %}",
        "<div class=\"note danger\">\n<p><strong>A b</strong></p>\n<p><em>c</em></p>"
    ),
    ("{% tip ban faa-flash animated %}c{% endtip %}", "<div class=\"note danger\">\n<p>c</p>"),
    ("{% figure Low tide class:wide %}c{% endfigure %}", "<figcaption>Low tide</figcaption>"),
    ("{% poem Rain,Anon %}c{% endpoem %}", "<figcaption>Rain · Anon</figcaption>"),
    (
        "{% timeline %}\n{% timenode May [v2](/x/) %}\nc\n{% endtimenode %}\n{% endtimeline %}",
        "<p class=\"tag-when\">May <a href=\"/x/\">v2</a></p>\n<p>c</p>"
    ),
    (
        "{% timeline Year,blue %}\n<!-- timeline 1. May -->\n    c\n<!-- endtimeline -->\n{% endtimeline %}",
        "<strong>Year</strong></p>\n<div class=\"tag-entry\"><p class=\"tag-when\">1. May</p>\n<p>c</p>"
    ),
    (
        "{% galleryGroup 'A b' 'c' /x/ //h.test/p.jpg %}",
        "<a href=\"/x/\"><img class=\"tag-picture\" src=\"//h.test/p.jpg"
    ),
    ("{% site A, url=https://h.test, description=b, c %}", "<a href=\"https://h.test\"><b>A</b> <small>b, c<"),
    ("{% btns grid5 %}\n{% cell A, /x/, fas fa-x %}\n{% endbtns %}", "<a href=\"/x/\"><b>A</b></a>"),
    ("{% flink %}\n- link_list:\n    - name: A\n      link: /x/\n{% endflink %}", "<a href=\"/x/\"><b>A</b></a>"),
    ("{% ghcard a/b, theme=vue %}", "href=\"https://github.com/a/b\""),
    ("{% pdf //h.test/a.pdf %}", "<a href=\"//h.test/a.pdf\"><b>a.pdf<"),
    ("{% gist a/1f 'b c.js' %}", "src=\"https://gist.github.com/a/1f.js?file=b%20c.js\""),
    ("{% vimeo 1\"2 %}", "src=\"https://player.vimeo.com/video/1%222\""),
    (
        "{% jsfiddle a default dark 1 200 %}",
        "\"200\" src=\"https://jsfiddle.net/a/embedded/js,resources,html,css,result/dark"
    ),
    ("{% bilibili BV1ab 2 %}", "player.html?bvid=BV1ab&amp;p=2&amp;autoplay=0"),
    ("{% bilibili \"aid:17\" %}", "player.html?aid=17&amp;autoplay=0"),
    ("{% meting \"7\" \"netease\" \"song\"%}", "player?type=2&amp;id=7&amp;"),
    ("{% audio //h.test/a b.mp3 %}", "<audio src=\"//h.test/a%20b.mp3\" controls"),
    ("{% videos, 2 %}\n{% video //h.test/a.mp4 %}\n{% endvideos %}", "<video src=\"//h.test/a.mp4\" controls"),
    ("{% checkbox blue checked, a, **b** %}", "disabled checked> a, <strong>b</strong></label>"),
    ("{% radio Tea, please %}", "type=\"radio\" disabled> Tea, please<"),
    ("a {% span red large, b %}", "<p>a <span class=\"tag-words tag-danger tag-large\">b</span></p>"),
    ("a {% kbd < %} {% wavy b %}", "<p>a <kbd>&lt;</kbd> <span class=\"tag-wavy\">b</span></p>"),
    ("{% hideInline a,Show,#fff %}", ">Show</span> <span class=\"tag-hidden\" tabindex=\"0\">a<"),
    ("{% bdage a,b,logo||red,/x/,c %}", "<a class=\"label\" href=\"/x/\" title=\"c\">a b</a>"),
    ("{% progress 30 green Half way %}", "Half way 30% <progress max=\"100\" value=\"30\">"),
    ("{% inlineimage //h.test/a.gif, height=40px %}", "style=\"height:40px;"),
    ("{% fi //h.test/a.gif, b, c %}", "alt=\"b\" title=\"c\""),
    ("{% mermaid graph LR %}\na --> b\n{% endmermaid %}", ">graph LR\na --&gt; b\n</pre>"),
    ("{% mermaid graph %}\ngraph LR\n{% endmermaid %}", "\"mermaid\">graph LR\n</pre>"),
    ("{% plantuml %}\nA --> *B*\n{% endplantuml %}", "A --&gt; *B*"),
    (
        "{% tabs %}\n<!-- tab id:a -->\n<!-- tab active id:b 'title:Me @ home' -->\n    c\n<!-- endtab -->\n{% endtabs %}",
        "data-open=\"2\">\n<div class=\"tab\"><p class=\"tab-title\">a</p>\n</div>\n"
            + "<div class=\"tab\"><p class=\"tab-title\">Me @ home</p>\n<p>c</p>"
    ),
])
func theTagsOfOtherThemesExpand(markdown: String, html: String) throws {
    let page = try render(markdown)
    #expect(page.contains(html), "\(page)")
}

@Test(arguments: ["vimeo", "gist", "galleryGroup a", "progress far", "folding a", "bilibili x", "kbd", "math"])
func aTagThatLacksWhatItNeedsStaysAsTypedAndWarns(call: String) throws {
    let site = try site("{% \(call) %}")
    #expect(try site.build().file("x/index.html", has: "<p>{% \(call) %}</p>"))
    #expect(site.said.count == 1)
}

@Test func aDiagramGoesOnlyToAServerThatTheSiteNames() throws {
    let settings = "theme_config: {plantuml_server: 'https://h.test/uml/'}"
    #expect(
        try render("{% plantuml %}\nA->B\n{% endplantuml %}", settings: settings)
            .contains("<img src=\"https://h.test/uml/svg/~h412d3e420a\" alt=\"A-&gt;B\""))
}

@Test func aSitesOwnTemplateWinsAndSeesTheShape() throws {
    let site = try site("{% folding red, A %}b{% endfolding %} {% katex c %}")
    try site.folder.write("themes/default/templates/tags/folding.html", "<i>{{ tag.shape.title }} {{ tag.source }}</i>")
    try site.folder.write("themes/default/templates/tags/katex.html", "<b>{{ tag.text }}</b>")
    #expect(try site.build().file("x/index.html", has: "<i>A b</i> <b>c</b>"))
}

@Test func onlyPagesThatShowAStyledTagLoadItsSheet() throws {
    let site = try site("a\n\n<!-- more -->\n\n{% wavy b %}")
    try site.post("y", body: "`class=\"tag-wavy\"`")
    func loading() throws -> [String] { try site.build().filter { $0.value.contains("theme/tags.css") }.pages() }
    #expect(try loading() == ["x/"])
    try site.post("y", body: "{% wavy b %}\n\n<!-- more -->")
    #expect(try loading() == ["", "x/", "y/"])
}
