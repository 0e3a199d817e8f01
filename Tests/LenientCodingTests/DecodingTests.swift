import LenientCoding
import Support
import TestSupport
import Testing

private struct Model: Decodable {
    enum Kind: String, LenientEnum {
        case folder, sftp
    }

    let title: String?
    let tags: [String]
    let perPage: Int
    let limit: Int?
    let isOn: Bool?
    let kind: Kind?
    let accent: Colour?

    enum CodingKeys: String, CodingKey {
        case title, perPage, isOn, kind, accent
        case tags = "tags|tag"
        case limit = "feed.limit"
    }
}

private func parse(_ text: String, warnings: inout [Diagnostic]) throws -> Node {
    try Node.parse(
        SourceFile(path: "a.yml", text: text), vocabulary: Vocabulary(keys: ["tags|tag"], textKeys: ["title"]),
        warnings: &warnings)
}

private func decode(_ text: String) throws -> Model {
    var warnings: [Diagnostic] = []
    return try LenientDecoder(defaults: Node(builtIn: "per_page: 10")).decode(
        Model.self, from: parse(text, warnings: &warnings), warnings: &warnings)
}

@Test(arguments: [
    "007", "3.10", "no", "1e5", "Bread: the second try", "[Notes] A bicycle", "[Notes]", "{{ x }}",
    "\"Quoted\" and more",
    "'tis true", "*nix tips", "&c and so on", "!important", "@home", "`code` first", "100% done", "%d",
    "Issue #5 fixed", "- dash",
    "Why:", "a: b: c", "https://example.com/a", "周末：爬山", "> quoted", "#1 thing",
])
func aTitleIsReadAsTyped(title: String) throws {
    #expect(try decode("title: \(title)\ntags: [a]\n").title == title)
}

@Test(arguments: [
    "tags: [a, b]", "tags:\n\t- a\n\t- b", "tags:\n- a\n-\n- b", "Tag: [a, b]", "tags: []\ntag: [a, b]", "tags:[a, b]",
    "tags： [a, b]",
    "tags:\n\u{A0}\u{A0}-\u{A0}a\n\u{3000}- b\u{3000}", "\u{200B}ta\u{200B}gs :\u{A0}[a, b]", "tags:\n-a\n-b",
    "{\"tags\":[\"a\",\"b\"]}",
    "x: &list [a, b]\ntags: *list", "base: &base {tags: [a, b]}\n<<: *base", "tags:\ntags: [a, b] # note",
    "---\ntags: [a, b]\n---\n", "tags:\n    - a\n\t- b", "tags:\n  - a\n\t- b",
])
func sloppyListsAreLists(text: String) throws {
    #expect(try decode(text).tags == ["a", "b"])
}

@Test(arguments: ["feed:\n\tpath: a\n    limit: 5", "feed:\n    path: a\n\tlimit: 5", "feed:\n  path: a\n\tlimit: 5"])
func aTabLinesUpWithTheSpacesBesideIt(text: String) throws {
    #expect(try decode(text).limit == 5)
}

@Test(arguments: ["tags:\n- a\n  - b", "tags:\n\t- a\n    - b", "\ntags: a\n  - b"])
func anItemJoinedToTheLineAboveIsWarnedAbout(text: String) throws {
    var warnings: [Diagnostic] = []
    #expect(try parse(text, warnings: &warnings).entries.first?.value.items.map(\.text) == ["a - b"])
    #expect(warnings.count == 1 && warnings.first?.description.hasPrefix("a.yml:3:") == true)
}

@Test(arguments: [
    "title: a\n  b - c\n  -5", "title: 'a\n  - b'", "title: |\n  a\n  - b",
    "x:\n- a:\n  - b\n-\n  - c\n-\n- d\ny:\n- e",
])
func textOverSeveralLinesAndNestedListsGetNoWarning(text: String) throws {
    var warnings: [Diagnostic] = []
    _ = try parse(text, warnings: &warnings)
    #expect(warnings.isEmpty)
}

@Test func blockTextIsNeverRepaired() throws {
    #expect(try decode("title: |\n  tags:x\n\n  a： *b\ntag: c").title == "tags:x\n\na： *b\n")
}

@Test func keysAndValuesAreConverted() throws {
    let model = try decode("PER-PAGE: '２０'\nfeed: {Limit: 5.0}\nis_on: Yes\nkind: SFTP\ntag: 2024")
    #expect((model.perPage, model.limit, model.isOn, model.kind) == (20, 5, true, .sftp))
    #expect(model.tags == ["2024"])
    #expect(try decode("per_page:").perPage == 10)
    #expect(try decode(#"{"title": "\ud83c\udf31\u0007"}"#).title == "🌱")
}

@Test(arguments: [
    ("#0a7", "#00aa77"), ("'#0A78'", "#00aa7788"), ("0x00aa77", "#00aa77"), ("001122ff", "#001122"),
    ("#123456 # blue", "#123456"),
])
func coloursTakeEverySpelling(text: String, css: String) throws {
    #expect(try decode("accent: \(text)").accent?.css == css)
}

@Test func everyUnreadableValueIsReportedWithItsPlace() {
    let error = #expect(throws: Diagnostics.self) { try decode("per_page: ten\n\nkind:\tfoldr\n") }
    #expect(
        error?.description == """
            a.yml:1:11: error: 'ten' is not a whole number
              1 | per_page: ten
                |           ^~~
              help: write digits only, like 10
            a.yml:3:7: error: 'foldr' is not one of folder, sftp
              3 | kind: foldr
                |       ^~~~~
              help: did you mean 'folder'?
            """)
}

@Test(arguments: [
    "tags: [a, b\nkind: sftp", "per_page: 1,000", "per_page: 1.000", "is_on: maybe", "accent: red",
    "a: 1\n---\nb: 2", "just words",
])
func whatCannotBeReadIsRefused(text: String) {
    #expect(throws: (any Error).self) { try decode(text) }
}

@Test func slipsInKeysAreWarnedAbout() throws {
    var warnings: [Diagnostic] = []
    let node = try parse("per_page: 1\ntitel: a\nunrelated: b\nkind: sftp\nkind: folder", warnings: &warnings)
    #expect(
        try LenientDecoder(checksSpelling: true).decode(Model.self, from: node, warnings: &warnings).kind == .folder)
    #expect(warnings.map(\.message) == ["'kind' is given twice; this one is used", "apus does not use 'titel'"])
    #expect(warnings.last?.help == "did you mean 'title'?")
}

@Test func nestingAndAliasesAreBounded() {
    let bomb = "a0: &a0 [x, x]\n" + (1...40).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]\n" }.joined()
    #expect(#expect(throws: Diagnostic.self) { try decode(bomb) }?.message == "there are more than 1000000 values")
    let deep = "a: " + String(repeating: "[", count: 100_000)
    #expect(#expect(throws: Diagnostic.self) { try decode(deep) }?.message == "values are nested more than 64 deep")
}

@Test func randomTextIsReadOrRefusedAtAPlaceInTheFile() {
    var random = SeededRandom(seed: 3)
    let pieces = [
        "title", "tags", ":", "：", " ", "\t", "\n", "- ", "-", "[", "]", "{", "}", "'", "\"", "#", "&a", "*a", "|", "茶",
        "\u{A0}", "\u{2028}", "\\",
    ]
    for _ in 0..<3000 {
        let text = random.text(from: pieces, upTo: 14)
        do { _ = try decode(text) } catch {
            #expect(Diagnostics(wrapping: error).all.allSatisfy { $0.location != nil }, "\(text)")
        }
    }
}
