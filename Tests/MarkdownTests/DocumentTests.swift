import Markdown
import Support
import Testing

@Test(arguments: [
    ("a\n\n<!-- more -->\n\nb", "<p>a</p>"),
    ("*a<!--MORE-->b*", "<p><em>a</em></p>"),
    ("a\n\n<!-- more -->**b**", "<p>a</p>"),
    ("`<!-- more -->`\n<!-- more -->", "<p><code>&lt;!-- more --&gt;</code></p>"),
    ("> - a\n>   <!-- more -->\n> - b", "<blockquote><ul><li>a</li></ul></blockquote>"),
    ("<div><br>a\n<!-- more -->\nb</div>", "<div><br>a</div>"),
    ("{% note %}\na\n<!-- more -->\n{% endnote %}", "<aside><p>a</p></aside>"),
    ("a[^1]\n<!-- more -->\nb\n<!-- more -->\n\n[^1]: c", "<p>a</p>"),
])
func theExcerptIsBalanced(text: String, expected: String) {
    let result = render(text, hooks: SiteHooks())
    #expect(result.excerpt?.oneLine == expected)
    #expect(result.html.ranges(of: "<span id=\"more\"></span>").count == 1)
}

@Test func textAfterTheMarkerIsMarkdown() {
    #expect(html("<!-- more -->**b**") == "<p><span id=\"more\"></span><strong>b</strong></p>")
}

@Test func addressesComeWithTheirLines() {
    let hooks = SiteHooks()
    let result = render(
        """
        $$
        x
        $$
        `a
        b` [c](/c?d&e)
        {% note %}
        ![f](f g.png)
        {% endnote %}
        <div>
        <video poster='/p?a&amp;b' SRC=v.mp4></video><script>"<a href='/no'>"</script>
        </div>

        text
        https://a.org
        """, hooks: hooks)
    #expect(
        hooks.addresses == [
            "image f g.png 7", "link /c?d&e 5", "media /p?a&b 10", "media v.mp4 10", "link https://a.org 14",
        ])
    #expect(result.html.contains("<a href=\"/blog/c?d&amp;e\">"))
    #expect(result.html.contains("<video poster=\"/blog/p?a&amp;b\" SRC=v.mp4>"))
}

@Test func anHTMLPostHasTagsButNoMarkdown() {
    let file = SourceFile(path: "a.html", text: "---<h2 id=x>*a*</h2>\n\n    {% label b %}<!--more--><img src=/c>")
    let result = MarkdownRenderer(file: file, options: .hexo, hooks: SiteHooks()).renderHTML(3..<file.bytes.count)
    #expect(result.excerpt == "<h2 id=x>*a*</h2>\n\n    <mark>b</mark>")
    #expect(result.html.hasSuffix("<span id=\"more\"></span><img src=\"/blog/c\">"))
    #expect(result.headings == [Heading(level: 2, id: "x", text: "*a*")])
}

@Test func notesAreNumberedByUseAndNoneIsLost() {
    let text = """
        [^spare]: Unused
        [^b]: Second

            More

        x[^A] {% note %}y[^b]{% endnote %} z[^a] [^none]

        [^a]: First
        """
    let output = html(text)
    #expect(output.withBytes { HTMLText.plain(String(utf8: $0)) }.hasPrefix("x1 y2 z1 [^none] First"))
    #expect(output.contains("<li id=\"fn:2\"><p>Second</p><p>More <a href=\"#fnref:2\""))
    #expect(output.contains("<li id=\"fn:3\"><p>Unused</p></li>"))
    #expect(output.contains("id=\"fnref:1:2\"") && output.contains("href=\"#fnref:1:2\""))
}

@Test(arguments: [
    ("C++", "C++|||||[]|"),
    ("js My file https://a.org see it", "js|My file|https://a.org|see it||[]|"),
    ("js{1, 5-3} title=\"a b.js\"", "js|a b.js||||[1, 3, 4, 5]|"),
    ("sh mark:2,4-5 first_line:10 line_number:false", "sh||||10|[2, 4, 5]|false"),
    ("lang:go first_line:99999999999999999999", "go|first_line:99999999999999999999||||[]|"),
    ("{.python}", "python|||||[]|"),
])
func aFenceLineIsRead(info: String, expected: String) {
    let block = info.withBytes { CodeBlock.parse(fenceInfo: $0, code: ByteSpan(start: nil, count: 0)) }
    let fields: [String?] = [
        block.language, block.caption, block.link, block.linkText, block.firstLine?.description,
        Array(block.markedLines.joined()).description, block.lineNumbers?.description,
    ]
    #expect(fields.map { $0 ?? "" }.joined(separator: "|") == expected)
}
