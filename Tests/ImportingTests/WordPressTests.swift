import Markdown
import Support
import TestSupport
import Testing

@testable import Importing

private func export(_ items: String, home: String = "https://tea.example") -> String {
    """
    <?xml version="1.0"?>
    <rss xmlns:wp="w" xmlns:content="c"><channel><title>Tea</title><link>\(home)</link>
    <wp:wxr_version>1.2</wp:wxr_version>
    \(items)
    </channel></rss>
    """
}

private func post(_ id: Int, link: String? = nil, text: String = "Words", status: String = "publish", more: String = "")
    -> String
{
    """
    <item><title>Post \(id)</title><link>\(link ?? "https://tea.example/2020/05/p\(id)/")</link><guid>old-\(id)</guid>
    <wp:post_id>\(id)</wp:post_id><wp:post_name>p\(id)</wp:post_name><wp:post_type>post</wp:post_type>
    <wp:post_date>2020-05-17 09:00:00</wp:post_date><wp:post_date_gmt>2020-05-17 00:00:00</wp:post_date_gmt>
    <wp:status>\(status)</wp:status><content:encoded><![CDATA[\(text)]]></content:encoded>\(more)</item>
    """
}

private func markdown(_ html: String) -> String {
    let index = ExportIndex()
    let notes = ExportNotes()
    let links = BlogLinks(index: index, addresses: BlogAddresses(index), uploads: nil, notes: notes)
    return PostText(index: index, links: links, notes: notes, postID: "1").markdown(of: html).trimmed
}

@Suite struct WordPressTests {
    @Test func addressesFeedIDsAndTheZoneAreKept() throws {
        let more = """
            <category domain="post_tag" nicename="green">Green</category>
            <wp:postmeta><wp:meta_key>_wp_old_slug</wp:meta_key><wp:meta_value>was</wp:meta_value></wp:postmeta>
            """
        let fixture = try ImportedFixture(
            ["e.xml": "\n" + export(post(1, text: "a\u{10}b", more: more))], source: "e.xml")
        let built = try fixture.build()
        #expect(built["2020/05/p1/index.html"]?.contains("<p>ab</p>") == true)
        #expect(built["feed/index.html"]?.contains(">old-1</guid>") == true)
        for path in ["2020/05/was", "tag/green", "2020/05"] { #expect(built[path + "/index.html"] != nil) }
        #expect(try fixture.sources()["site.yml"]?.contains("+09:00") == true)
        #expect(try fixture.sources()["redirects.yml"]?.contains("/?p=1") == true)
    }

    @Test func aBlogOfQueriesInASubdirectoryGetsPrettyAddresses() throws {
        let home = "https://tea.example/blog"
        let items = post(1, link: home + "/?p=1", text: "<a href='\(home)/?p=2'>on</a>") + post(2, link: home + "/?p=2")
        let built = try ImportedFixture(["e.xml": export(items, home: home)], source: "e.xml").build()
        #expect(built["2020/05/17/p1/index.html"]?.contains("<a href=\"/blog/2020/05/17/p2/\">on</a>") == true)
    }

    @Test(arguments: ["archives", "archives/2020"])
    func theArchivesMakeWayForAPost(folder: String) throws {
        let item = post(2020, link: "https://tea.example/" + folder, text: "Own words")
        let built = try ImportedFixture(["e.xml": export(item)], source: "e.xml").build()
        #expect(built[folder + "/index.html"]?.contains("<p>Own words</p>") == true)
        #expect(built["2020/05/index.html"]?.contains("/archive/2020/05/") == true)
        #expect(built["archive/2020/05/index.html"] != nil)
    }

    @Test func nothingPrivateIsPublishedAndCommentsStayText() throws {
        func comment(_ id: Int, parent: Int, approved: String, _ text: String) -> String {
            """
            <wp:comment><wp:comment_id>\(id)</wp:comment_id><wp:comment_parent>\(parent)</wp:comment_parent>
            <wp:comment_approved>\(approved)</wp:comment_approved><wp:comment_author_IP>192.0.2.7</wp:comment_author_IP>
            <wp:comment_author_email>me@mail.example</wp:comment_author_email>
            <wp:comment_author>me@mail.example</wp:comment_author><wp:comment_author_url>javascript:x</wp:comment_author_url>
            <wp:comment_content><![CDATA[\(text)]]></wp:comment_content></wp:comment>
            """
        }
        let comments =
            comment(1, parent: 0, approved: "1", "&lt;script&gt; <a href='https://a.example/'>see</a>")
            + comment(2, parent: 1, approved: "1", "Reply") + comment(3, parent: 0, approved: "spam", "NEVER")
        let uploads = "https://tea.example/wp-content/uploads"
        let items = [
            post(1, text: "<img src='\(uploads)/a-30x20.txt'>", more: comments),
            post(2, text: "HIDDEN <img src='\(uploads)/b.txt'>", status: "private"),
            post(3, text: "HIDDEN", more: "<wp:post_password>NEVER</wp:post_password>"),
            post(4, text: "NEVER", status: "trash"),
            "<item><wp:post_type>feedback</wp:post_type><content:encoded>NEVER</content:encoded></item>",
        ]
        let files = ["e.xml": export(items.joined(separator: "\n")), "up/a.txt": "A", "up/b.txt": "HIDDEN"]
        let fixture = try ImportedFixture(files, source: "e.xml", uploads: "up")
        let written = try fixture.sources().values.joined() + fixture.diagnostics.map(\.description).joined()
        for secret in ["NEVER", "mail.example", "192.0.2.7", "javascript:"] { #expect(!written.contains(secret)) }
        let built = try fixture.build()
        #expect(!built.values.contains { $0.contains("HIDDEN") })
        #expect(built["wp-content/uploads/a-30x20.txt"] == "A")
        let page = try #require(built["2020/05/p1/index.html"])
        #expect(page.contains("&lt;script&gt; see (<a href=\"https://a.example/\" rel=\"nofollow ugc\">"))
        #expect(page.contains("</div>\n<ol>\n<li id=\"comment-2\">"))
        #expect(page.contains("past-comments.css"))
        #expect(built["index.html"]?.contains("past-comments.css") == false)
    }

    @Test(arguments: [
        ("words", "it is not XML"), ("<!DOCTYPE rss [<!ENTITY a 'b'>]><rss>&a;</rss>", "DOCTYPE"),
        ("<rss><channel/></rss>", "this is a feed"), (String(export(post(1)).dropLast(17)), "cut off"),
        (String(export(post(1)).dropLast(47)), "cut off"), (export("<item></b>"), "e.xml:4: error: this is not well"),
    ])
    func aBadFileIsRefused(text: String, message: String) {
        let error = #expect(throws: Diagnostic.self) { try ImportedFixture(["e.xml": text], source: "e.xml") }
        #expect(error?.description.contains(message) == true)
    }

    @Test(arguments: [
        ("a <em>b</em>\nc\n\n# d [sic]", "a *b*<br>\nc\n\n\\# d [sic]"),
        ("[code language=\"c\"]\na<b\n\n[gallery]\n[/code]", "```c\na<b\n\n[gallery]\n```"),
        ("<!-- wp:heading --><h2 id=\"x\">T</h2><!-- /wp:heading -->", "## T {#x}"),
        ("[latex]a_1[/latex]<!--more-->https://youtu.be/abc", "\\(a_1\\)\n\n<!-- more -->\n\n{% youtube abc %}"),
        (
            "[caption]<img src=\"a.png\"> Cup[/caption]",
            "<figure><img src=\"a.png\"><figcaption>Cup</figcaption></figure>"
        ),
    ])
    func textBecomesMarkdown(html: String, expected: String) { #expect(markdown(html) == expected) }

    @Test func noWordIsLostOrMisread() {
        var random = SeededRandom(seed: 15)
        let words = #"tea 茶 * ** _a_ ` $x$ [a] [[b]] ](c) [^1] # 1. - + > &lt;b&gt; &amp;c \ \( ~~ | ! : {%a%} --- ="#
            .pieces(separatedBy: " ")
        func pick(_ choices: [String]) -> String { choices.randomElement(using: &random) ?? "" }
        func inline(_ depth: Int) -> String {
            (0..<3).map { _ in
                let name = depth > 1 ? "" : pick(["", "", "", "em", "strong", "code", "a", "sup"])
                let start = name == "a" ? "a href=\"u\"" : name
                return (name.isEmpty ? pick(words) : "<\(start)>\(inline(depth + 1))</\(name)>")
                    + pick(["", " ", "\n"])
            }.joined()
        }
        func letters(_ html: String) -> String { HTMLText.plain(html).filter { !$0.isWhitespace } }
        let shapes = [
            "@", "<h2>@</h2>", "<ul><li>@</li></ul>", "<blockquote>@</blockquote>", "<div>@</div>", "<pre>@</pre>",
            "<table><tr><th>@</th></tr></table>",
        ]
        var failures: [String] = []
        for _ in 0..<500 {
            let html = (0..<2).map { _ in pick(shapes).replacing("@", with: inline(0)) }.joined(separator: "\n\n")
            let file = SourceFile(path: "a.md", text: markdown(html))
            let shown = MarkdownRenderer(file: file, options: .standard, hooks: nil).render(file.bytes.indices)
            if letters(shown.html) != letters(html) { failures.append(markdown(html) + "\n=> " + shown.html) }
        }
        #expect(failures.isEmpty, "\(failures.count): \(failures.sorted { $0.count < $1.count }.prefix(5))")
    }
}
