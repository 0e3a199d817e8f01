import Dispatch
import Markdown
import Support
import Synchronization
import TestSupport
import Testing

/// With cmark-gfm's stock extensions, one thread's finishing makes another lose strikethrough and links.
@Test func threadsDoNotDisturbEachOther() {
    let texts = ["a", String(repeating: "a ~~b~~ https://c.org www.d.org\n\n", count: 20)]
    let expected = texts.map { render($0).html }
    #expect(expected[1].contains("<del>b</del> <a href=\"https://c.org\">"))
    let wrong = Mutex(0)
    DispatchQueue.concurrentPerform(iterations: 4) { _ in
        for round in 0..<600 where render(texts[round % 2]).html != expected[round % 2] { wrong.withLock { $0 += 1 } }
    }
    #expect(wrong.withLock { $0 } == 0)
}

private let marks = [
    "\n", "\n", "\n\n", " ", " ", "    ", "\t", "> ", "- ", "1. ", "# ", "*", "**", "_", "~", "~~", "`", "\n```\n", "|",
    "\n-|-\n", "\n: ", "$", "$$", "\n$$\n", "\\", "\\(", "\\)", "\"", "，", "。", "中", "---", "<!-- more -->", "[^1]",
    "\n[^1]: ", "{% note %}", "{% endnote %}", "\n{% note %}\n", "\n{% endnote %}\n", "{% raw %}", "{% endraw %}",
    "{% fold %}", "{% endfold %}", "{% codeblock %}", "{% endcodeblock %}", "{% label a %}", "{% path a %}",
    "https://a.org/", "<div>", "</div>",
]

/// These may rightly turn words into addresses, attributes or comments.
private let hidingMarks = [
    "[", "]", "](", ")", "![", "]: ", "<", ">", "<a href=\"", "<!--", "-->", "<pre>", "</pre>", "<script>", "{%", "%}",
    "```", "\\[", "\\]", "\\begin{align}", "\\end{align}", "&", "\r", "\0", "a", "5", "=", ":", "'", "www.",
    "<h2 id=a>",
]

@Test(arguments: 1...4 as ClosedRange<UInt64>)
func noPlaceholderLeaks(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    for _ in 0..<1000 {
        let text = random.text(from: marks + hidingMarks, upTo: 40)
        let file = SourceFile(path: "a", text: text)
        let hooks = SiteHooks()
        let renderer = MarkdownRenderer(file: file, options: random.pick([.standard, .hexo]), hooks: hooks)
        for result in [renderer.render(file.bytes.indices), renderer.renderHTML(file.bytes.indices)] {
            let shown = ([result.html, result.excerpt ?? ""] + result.headings.map(\.id) + hooks.addresses).joined()
            let leaks = shown.withBytes { $0.find("\u{E000}") ?? $0.find("\u{E001}") ?? $0.find("%EE%80") != nil }
            #expect(!leaks && result.diagnostics.allSatisfy { $0.severity == .warning }, "\(text.debugDescription)")
        }
    }
}

@Test(arguments: 1...4 as ClosedRange<UInt64>)
func noWordIsLost(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    for _ in 0..<500 {
        let words = (0..<8).map { "word\($0)" }
        let text = words.map { random.text(from: marks, upTo: 5) + $0 }.joined()
        let output = render(text, .hexo, hooks: SiteHooks()).html
        #expect(words.allSatisfy { output.contains($0) }, "\(text.debugDescription)")
    }
}

@Test(arguments: ["\"a", "http://a，", "www.a，", "\na\n:-|-"])
func quadraticParagraphsAreRefused(unit: String) {
    #expect(render(repeated(unit, 30000), .hexo).diagnostics.first?.message.contains("amount of markup") == true)
}

@Test func aPlaceholderCannotBeForged() {
    #expect(
        html("\u{E000}0\u{E001} &#xE000;0&#xE001; {% label a %}")
            == "<p>\u{E000}0\u{E001} \u{E000}0\u{E001} <mark>a</mark></p>")
}

private func repeated(_ text: String, _ count: Int) -> String { String(repeating: text, count: count) }

@Test(arguments: [
    ("200 columns", 3), ("250000 cells", 1254), ("100 deep", 3), ("16 deep", 19), ("amount of markup", 3),
    ("never closed", 3), ("64 MB", 5),
])
func textPastALimitIsRefusedWithItsLine(limit: String, line: Int) throws {
    let text =
        switch limit {
        case "200 columns": repeated("a|", 2000) + "\n" + repeated("-|", 2000) + repeated("\nb", 2000)
        case "250000 cells": repeated("a|", 200) + "\n" + repeated("-|", 200) + repeated("\nb", 2000)
        case "100 deep": repeated("> - ", 5000) + "a"
        case "16 deep": repeated("{% note %}\n", 40) + repeated("{% endnote %}\n", 40)
        case "amount of markup": repeated("![[]()", 20000)
        case "never closed": "<div>" + repeated("\\(abc ", 5000)
        default: "[a]: " + repeated("x", 200_000) + "\n\n" + repeated("[a] ", 400)
        }
    let result = render("first\n\n" + text, hooks: SiteHooks())
    let error = try #require(result.diagnostics.first)
    #expect(error.severity == .error && error.message.contains(limit))
    #expect(error.location?.line == line)
    #expect(result.html.hasPrefix("<p>first") || result.html.hasPrefix("<pre>first"))
}
