import Foundation
import Support
import TestSupport
import Testing

@Test(arguments: [
    ("Hello, World!", "Hello-World"), ("Node.js", "Node-js"), ("C++", "C"), ("++", ""),
    ("Crème brûlée", "Creme-brulee"),
    ("e\u{301}te\u{301}", "ete"), ("周末：爬山 记", "周末：爬山-记"), ("It’s", "It’s"), ("Straße_1", "Strasse-1"), ("が", "が"),
])
func slugsFollowHexo(text: String, slug: String) {
    #expect(Array(slugify(text).utf8) == Array(slug.utf8))
}

@Test func invisibleCharactersGoButEmojiStayWhole() {
    #expect("\u{200B}ta\u{200D}g\u{202C}\u{FEFF}".cleanedName == "tag")
    for emoji in ["👨‍👩‍👧", "🏳️‍🌈", "👩🏽‍💻", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "1️⃣"] { #expect(Array(emoji.cleanedName.utf8) == Array(emoji.utf8)) }
}

@Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian, .utf32LittleEndian], ["", "\u{FEFF}"])
func everyUnicodeEncodingReadsAlike(encoding: String.Encoding, mark: String) throws {
    guard !(encoding == .utf32LittleEndian && mark.isEmpty) else { return }
    var notices: [Diagnostic] = []
    let raw = try #require((mark + "title: 茶\u{10}\r\nb\rc\u{FFFF}\u{85}").data(using: encoding))
    #expect(try SourceFile.decode(Bytes(raw), name: "a", notices: &notices).bytes == Bytes("title: 茶\nb\nc".utf8))
    #expect(notices.isEmpty)
}

@Test(arguments: ["\n", "\r\n", "\r", "\r\r\n"])
func blankLinesSurviveEveryLineEnd(lineEnd: String) throws {
    var notices: [Diagnostic] = []
    let lines = ["a", "b", "", "c", "", "", "d", "", ""]
    let file = try SourceFile.decode(Bytes(lines.joined(separator: lineEnd).utf8), name: "a", notices: &notices)
    #expect(file.bytes == Bytes("a\nb\n\nc\n\n\nd\n\n".utf8))
}

@Test func legacyTextIsReadOnlyWhenItsEncodingIsKnown() throws {
    var notices: [Diagnostic] = []
    let gbk: Bytes = [0x61, 0x0A, 0xB2, 0xE8]
    #expect(
        try SourceFile.decode(gbk, name: "a", legacyEncoding: "GB18030", notices: &notices).bytes == Bytes("a\n茶".utf8))
    #expect(notices.map(\.message) == ["read as GB18030, not UTF-8"])
    let error = #expect(throws: Diagnostic.self) { try SourceFile.decode(gbk, name: "a", notices: &notices) }
    #expect(error?.description == "a:2:1: error: the text is not UTF-8\n  help: save the file as UTF-8")
    #expect(throws: Diagnostic.self) {
        try SourceFile.decode(
            Bytes("冬天的早晨很冷".utf8) + [0xB2, 0xE8, 0x41], name: "a", legacyEncoding: "GB18030", notices: &notices)
    }
}

@Test func aDiagnosticPointsAtItsPlaceButNeverQuotesASecret() {
    let file = SourceFile(path: "a.md", text: "---\n标题: x y\npass: hunter2\nrepo: https://me:pw@host/x\n")
    #expect(
        Diagnostic.error("no", at: file.location(12..<15), help: "fix").description == """
            a.md:2:5: error: no
              2 | 标题: x y
                |       ^~~
              help: fix
            """)
    #expect(Diagnostic.error("no", at: file.location(at: 18)).description == "a.md:3:3: error: no")
    #expect(Diagnostic.error("no", at: file.location(at: 30)).description == "a.md:4:1: error: no")
}

@Test func plainTextDropsMarkupAndKeepsWordsApart() {
    let html =
        "<h1>A</h1><p>b<em>c</em> &lt;d&gt; &#x8336;&bogus;<!-- x --><script>if (a<b) y()</script></p><img alt='>'>e < f"
    #expect(HTMLText.plain(html) == "A bc <d> 茶&bogus; e < f")
}

@Test func percentEncodingAndJSONRoundTrip() throws {
    var random = SeededRandom(seed: 1)
    for _ in 0..<500 {
        let text = random.text(
            from: ["a", "/", "%", "%2", "茶", " ", "#", "?", "\"", "\\", "\n", "<", "\u{1}"], upTo: 12)
        #expect(text.percentEncodedPath.percentDecoded == text)
        let json = String.building { $0.append(json: text) }
        #expect(try JSONDecoder().decode(String.self, from: Data(json.utf8)) == text)
        #expect(!json.contains("<"))
    }
}

@Test func findAgreesWithAPlainSearch() {
    var random = SeededRandom(seed: 5)
    for _ in 0..<3000 {
        let bytes = Bytes(random.text(from: ["<", "<!", "<!--", "-", "= ", "茶", "aaaaaaa", "\u{1}"], upTo: 12).utf8)
        let start = random.int(0...bytes.count)
        for text: StaticString in ["<", "--", "<!--"] {
            let expected = (start..<bytes.count).first { bytes[$0...].starts(with: text.description.utf8) }
            #expect(bytes.withUnsafeBufferPointer { $0.find(text, from: start) } == expected)
        }
    }
}
