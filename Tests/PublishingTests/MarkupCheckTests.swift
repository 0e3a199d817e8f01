import Publishing
import Support
import Testing

/// The body starts on line 5.
private func warnings(_ body: String, header: String = "") throws -> [String] {
    let site = try TestSite()
    try site.post("x", header, body: body)
    return MarkupCheck(try site.load()).warnings.map { "\(($0.location?.line ?? 0) - 4): \($0.message)" }
}

@Test(arguments: [
    ("a\n\n##标题", "3: this heading"), ("```\n##Title\n```\n\n> ##Title", "5: this heading"),
    ("-苹果\n-香蕉\n-梨", "1: this list"), ("Buy\n-green tea\n-milk", "2: this list"),
    ("**注意** 好\n\n**注意", "3: this '**'"), ("It's \"so\" **important to me", "1: this '**'"),
    ("a\n\n|---|---|\n\nb", "3: this table"), ("see: ```swift\nlet a", "1: this code fence"),
    ("![a cat] (cat.png)", "1: this picture"), ("[文字]（https://example.org）", "1: this link"),
    ("【文字】(https://example.org)", "1: this link"), ("[a] (https://example.org)", "1: this link"),
    ("so $$ \\frac{a}{b}", "1: this '$$'"), ("::: tip\na\n:::", "1: this box's marker"),
    ("Done :tada:", "1: this emoji's name"), ("这是==重点==。", "1: this '=='"),
    ("{% what a %}\n\n{% what b %}", "3: this tag"),
])
func markupThatShowsIsNamedWithItsLine(body: String, warning: String) throws {
    #expect(try warnings(body) == [warning + " shows as text"])
}

@Test(arguments: [
    "## Title\n\n**bold** [a](https://example.org)\n\n|a|b|\n|-|-|\n|c|d|",
    "`##a` `**a` `:tada:`\n\n    ##code\n\n```\n##a\n|-|-|\n```\n\n<pre>\n##a\n</pre>",
    "$a ** b ==c== d$\n\n$$\n##a\n$$", "\\##Title \\*\\*a b\\*\\* \\:tada: \\==ab== !\\[a](b)", "&#35;#Title",
    "\\[a](https://example.org) is how [a](https://other.test) is typed",
    "{% raw %}{% what %}{% endraw %}", "<!--\n##Title\n-->",
    "#hashtag\n\n-5 degrees\n-3 degrees\n\n-v  loud\n-q  quiet",
    "2**8, src/**/*.js, f(**kwargs), char **p, 138****0000, 张**", "a == b and c==d, 12:30:45, a::star::b, $$5",
])
func whatWasMeantGivesNoWarning(body: String) throws {
    #expect(try warnings(body) == [])
}

@Test func tagsAreTextWhereTheyAreTurnedOff() throws {
    #expect(try warnings("{% what %}", header: "disableNunjucks: true") == [])
}
