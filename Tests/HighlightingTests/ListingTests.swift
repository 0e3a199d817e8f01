import Support
import TestSupport
import Testing

@testable import Highlighting

func html(_ code: String, _ listing: Listing) -> String {
    .building { output in code.withBytes { listing.write($0, to: &output) } }
}

/// The text that a browser would show.
private func shownText(_ html: String) -> Bytes {
    html.withBytes { html in
        let entities: [(name: StaticString, byte: UInt8)] = [
            ("&lt;", 0x3C), ("&gt;", 0x3E), ("&amp;", 0x26), ("&quot;", 0x22),
        ]
        var (text, index) = (Bytes(), 0)
        while index < html.count {
            if html[index] == "<" {
                index = html.skip(from: index) { $0 != ">" } + 1
            } else if html[index] == "&", let entity = entities.first(where: { html.has($0.name, at: index) }) {
                text.append(entity.byte)
                index += entity.name.utf8CodeUnitCount
            } else {
                text.append(html[index])
                index += 1
            }
        }
        return text
    }
}

private let pieces: [String] =
    ##"""
    " ' ` """ ''' \ \( \u{ \x ( ) { } {{ }} [ ] [[ ]] [=[ < > </ /> <a <script> </script> <style> <!-- --> <? <?php ?>
    / // /* */ # #" "# #{ r# R" f" @" @ $ ${ $( % %w[ <<E <<<E <<~E E = : ; , . - -- --- | & &amp; * ! ~ ``` ```md ](
    a if func def url( lang= :a= #include =begin 1 0x 1e 中 é 😀
    """##.split(whereSeparator: \.isWhitespace).map(String.init) + [" ", " ", " ", "\n", "\n", "\n", "\t", "\r", "\0"]

@Test(arguments: Language.all.map { $0.names[0] })
func highlightingNeverChangesTheText(name: String) throws {
    let language = try #require(Language(named: name))
    var random = SeededRandom(seed: 5)
    for round in 0..<600 {
        let code = random.text(from: pieces, upTo: 24)
        let written = html(code, Listing(language: language, wrapsLines: round % 2 == 0))
        try #require(shownText(written) == Bytes(code.utf8), "\(code.debugDescription)")
    }
}

@Test(arguments: [
    ("swift", "\"\\("), ("js", "`${"), ("jsx", "<a b={"), ("js", "(/["), ("sh", "\"$("), ("sh", "<<A\n$("),
    ("ruby", "%(#{"), ("python", "f'{"), ("md", "```md\n"), ("html", "<script type=\"html\">"), ("scss", "#{"),
])
func deepNestingKeepsTheText(name: String, opening: String) {
    let code = String(repeating: opening, count: 5000)
    #expect(shownText(html(code, Listing(language: Language(named: name)))) == Bytes(code.utf8))
}

@Test func tokensAreCutAtTheEndsOfLines() {
    let listing = Listing(language: Language(named: "c"), wrapsLines: true, markedLines: [3...9, -1...1])
    #expect(
        html("/* a\n\nb */ <", listing) == """
            <span class="l m"><span class="c">/* a</span>
            </span><span class="l">
            </span><span class="l m"><span class="c">b */</span> &lt;</span>
            """)
}

@Test func unknownLanguagesStayPlain() {
    #expect(html("if \"<a>\"", Listing(language: Language(named: "klingon"))) == "if &quot;&lt;a&gt;&quot;")
}

@Test func everyNameFindsItsLanguageInAnyCase() {
    for language in Language.all {
        for name in language.names { #expect(Language(named: name.uppercased())?.title == language.title) }
    }
}
