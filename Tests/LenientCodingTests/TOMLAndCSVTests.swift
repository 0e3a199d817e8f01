import LenientCoding
import Support
import Testing

/// The node on one line, with quoted scalars in single quotes.
private func outline(_ node: Node) -> String {
    switch node.content {
    case .empty: "~"
    case .scalar(let text, let isQuoted): isQuoted ? "'\(text)'" : text
    case .list(let items): "[" + items.map(outline).joined(separator: "|") + "]"
    case .map(let entries): "{" + entries.map { $0.key + "=" + outline($0.value) }.joined(separator: "|") + "}"
    }
}

/// The outline, or the line and message of the error.
private func result(of text: String, _ parse: (SourceFile) throws -> Node) -> String {
    do { return outline(try parse(SourceFile(path: "a", text: text))) } catch {
        let problem = Diagnostic(wrapping: error)
        return "\(problem.location?.line ?? 0): \(problem.message)"
    }
}

struct TOMLTests {
    @Test(arguments: [
        ("", "{}"),
        ("z = 1_000\na = 0xff\nm = 1.50\nb = true\ns = '7'", "{z=1000|a=255|m=1.5|b=true|s='7'}"),
        ("d = 2024-05-17 09:30:00.50+08:00 # late", "{d=2024-05-17 09:30:00.50+08:00}"),
        ("\"茶\" = ['é', 2024-05-17, {t = 09:30:00}]", "{茶=['é'|2024-05-17|{t=09:30:00}]}"),
        ("[[m.z]]\nn = 1\n[a]\nb.c = 2\n[[m.z]]\nn = 3", "{m={z=[{n=1}|{n=3}]}|a={b={c=2}}}"),
        ("a = \"\"\"x\\\n  あé\\u0000\"\"\"", "{a='xあé'}"),
    ])
    func valuesKeepTheirOrderAndDatesTheirText(text: String, expected: String) {
        #expect(result(of: text) { try Node.parse(toml: $0) } == expected)
    }

    @Test(arguments: ["a = 2", "b = tea", "é = 1", "b = あ", "b = “tea”", "[[[b]]]", "[", "b = [}", "b = 1979-05-27T"])
    func aMistakeNamesItsLine(line: String) {
        #expect(result(of: "a = 1\n" + line) { try Node.parse(toml: $0) }.hasPrefix("2: this is not valid TOML"))
    }

    @Test func aRangeIsLocatedInItsFile() throws {
        let file = SourceFile(path: "a.md", text: "+++\n\"茶\" = 'green'\n+++\nWords.")
        let value = try #require(try Node.parse(toml: file, range: 4..<20)["茶"])
        #expect([value.location.line, value.location.column] == [2, 7])
        #expect(file.text(in: value.location.range) == "'green'")
    }

    @Test(arguments: [("", "a.", "a = 1"), ("[", "a.", "a]"), ("a = ", "[", ""), ("a = ", "{a.a = ", "")])
    func nestingIsBounded(start: String, step: String, end: String) {
        let text = start + String(repeating: step, count: 100_000) + end
        #expect(result(of: text) { try Node.parse(toml: $0) } == "1: values are nested more than 64 deep")
    }

    @Test func dotsInTextAreNoNesting() throws {
        let dots = String(repeating: ".[", count: 100)
        let text = "a = \"\\\"\(dots)\" # \(dots)\nb = '''\n'\(dots)''''\nc = '\(dots)'"
        #expect(try Node.parse(toml: SourceFile(path: "a", text: text)).entries.count == 3)
    }
}

struct CSVTests {
    @Test(arguments: [
        "name,n\nTea,1\n", "name;n\nTea;1", "name\tn\nTea\t1", "sep=|\nname|n\nTea|1", "\"name\",\"n\"\n\"Tea\",\"1\"",
        "\nname, n,,\n,,,\n Tea , 1,,\n\n",
    ])
    func spreadsheetsAgree(text: String) {
        #expect(result(of: text) { try Node.parse(csv: $0) } == "[{name=Tea|n=1}]")
    }

    @Test(arguments: [
        ("", "[]"),
        ("a,b\n\"x,\n\"\"y\"\"\",5\" disk\nz", "[{a=x,\n\"y\"|b=5\" disk}|{a=z|b=}]"),
        ("\"a,,\";b\n1,5;2", "[{a,,=1,5|b=2}]"),
        ("a,b\n1,2\n\"3,4\n", "3: this quote is never closed"),
        ("a,b\n\"1\"2,3", "2: this cell goes on after its closing quote"),
        ("a,b\n1,2,3", "2: the first row has no name for column 3"),
        ("Teas,\na,b", "2: the first row has no name for column 2"),
        ("Teas\na;b\n1;2", "2: the first row has no name for column 2"),
        ("a,a\n1,2", "1: two columns are named 'a'"),
    ])
    func cellsAndMistakes(text: String, expected: String) {
        #expect(result(of: text) { try Node.parse(csv: $0) } == expected)
    }
}
