import Testing

private func render(_ body: String, settings: String = "") throws -> String {
    let site = try TestSite(hexo: "", settings: settings)
    try site.post("x", body: body)
    return try site.show("{{ page.content }}", at: "x/index.html")
}

@Test func codeGetsItsCaptionNumbersAndMarks() throws {
    let html = try render("```JS <A> https://example.com/a more first_line:9 mark:10\nlet\nb\n```")
    #expect(
        html.contains(
            """
            <figure class="code numbered" data-lang="JavaScript" style="--first:9;--digits:2">\
            <figcaption>&lt;A&gt; <a href="https://example.com/a">more</a></figcaption>\
            <pre tabindex="0"><code class="language-javascript"><span class="l"><span class="k">let</span>
            </span><span class="l m">b
            </span></code></pre></figure>
            """))
}

@Test func unknownLanguagesKeepTheirNames() throws {
    let html = try render("```A\"b line_number:false\nlet\n```")
    #expect(html.contains(#"class="code" data-lang="A&quot;b"><pre tabindex="0"><code class="language-A&quot;b">let"#))
}

@Test(arguments: [
    ("highlight: {enable: false}", true), ("highlight: {line_number: false}", false),
    ("prismjs: {line_number: false}", false),
    ("highlight: {line_number: false}\nprismjs: {enable: false, line_number: true}", false),
    ("highlight: {line_number: false}\nprismjs: {enable: true, line_number: true}", true),
])
func settingsChooseLineNumbers(settings: String, isNumbered: Bool) throws {
    let html = try render("```js\nlet\n```", settings: settings)
    #expect(html.contains("code numbered") == isNumbered)
    #expect(html.contains("<span class=\"k\">let</span>"))
}
