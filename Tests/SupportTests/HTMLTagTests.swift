import Support
import Testing

/// The text of each tag that a browser would see.
private func tags(in html: String) -> [String] {
    html.withBytes { html in
        var found: [String] = []
        HTMLTag.forEach(in: html) { found.append(String(utf8: html[$0.range])) }
        return found
    }
}

private func withFirstTag(in html: String, _ check: (HTMLTag, ByteSpan) -> Void) throws {
    try html.withBytes { html in check(try #require(HTMLTag.next(in: html, from: 0)), html) }
}

@Test(arguments: [
    ("", []),
    ("茶<p>a</p><br/>", ["<p>", "</p>", "<br/>"]),
    ("a < b <3 </ c> <!DOCTYPE html> <<i>", ["<i>"]),
    ("<a title='>' alt=\"<b>\">x", ["<a title='>' alt=\"<b>\">"]),
    ("<!-- <a> --><b><!--><i>", ["<b>", "<i>"]),
    ("<script>if (a<b) '</p>'</SCRIPT><i>", ["<script>", "</SCRIPT>", "<i>"]),
    ("<STYLE><a></style>", ["<STYLE>", "</style>"]),
])
func tagsAreFoundWhereABrowserSeesThem(html: String, expected: [String]) {
    #expect(tags(in: html) == expected)
}

@Test(arguments: ["<p><a href", "<p><a href='x><i>", "<p><!-- <i>", "<p><", "<p></"])
func whatNeverClosesIsNoTag(html: String) {
    #expect(tags(in: html) == ["<p>"])
}

@Test func aTagsNameIsComparedWholeAndInAnyCase() throws {
    try withFirstTag(in: "</PRE\n>") { tag, html in
        #expect(tag.isEnd)
        #expect(tag.isNamed("pre", in: html))
        #expect(!tag.isNamed("p", in: html))
    }
}

@Test func attributesMayBeQuotedBareOrEmpty() throws {
    try withFirstTag(in: "<img a=\"1 2\"b = '茶'\nc=/x/y hidden d=\"\" /> e=5") { tag, html in
        let attributes = tag.attributes(in: html)
        #expect(attributes.map { String(utf8: html[$0.name]) } == ["a", "b", "c", "hidden", "d"])
        #expect(attributes.map { String(utf8: html[$0.value]) } == ["1 2", "茶", "/x/y", "", ""])
        #expect(
            attributes.map { String(utf8: html[$0.range]) } == ["a=\"1 2\"", "b = '茶'", "c=/x/y", "hidden", "d=\"\""])
    }
}

@Test func aValueIsThatOfTheFirstAttributeOfItsNameDecoded() throws {
    try withFirstTag(in: "<a hreflang=en HREF='?a&amp;b' href=second download>") { tag, html in
        #expect(tag.value(of: "href", in: html) == "?a&b")
        #expect(tag.value(of: "download", in: html) == "")
        #expect(tag.value(of: "title", in: html) == nil)
    }
}

@Test(arguments: [("<script>a</script>", 9), ("<style>a</script>", 17), ("</script>a", nil), ("<p>a</p>", nil)])
func rawTextRunsToItsEndTagOrToTheEnd(html: String, end: Int?) throws {
    try withFirstTag(in: html) { tag, html in #expect(tag.endOfRawText(in: html) == end) }
}
