import Support
import Templates
import TestSupport
import Testing

/// Renders each source here and in Jinja2, and returns how many of them Jinja2 accepted.
private func compareWithJinja(_ sources: [String], mustSucceed: Bool) throws -> Int {
    let expected = try Jinja.render(sources, beside: JinjaCases.others)
    try #require(expected.count == sources.count)
    for (source, expected) in zip(sources, expected) {
        let environment = TemplateEnvironment(globals: ["site": .string("global")]) { name in
            (name == "page" ? source : JinjaCases.others[name]).map { SourceFile(path: name, text: $0) }
        }
        var output = TextBuffer()
        var refusal: String?
        do { try environment.render("page", variables: [("given", .string("<given>"))], into: &output) } catch {
            refusal = error.message
        }
        let actual = refusal == nil ? output.string : nil
        #expect(actual == expected, "\(source) \(refusal ?? "")")
        if mustSucceed { #expect(expected != nil, "Jinja2 refuses \(source)") }
    }
    return expected.count { $0 != nil }
}

private func lines(_ table: String) -> [String] { table.pieces(separatedBy: "\n") }

@Test func expressionsGiveWhatJinjaGives() throws {
    let sources = lines(JinjaCases.expressions).flatMap { $0.split(separator: " ;; ") }.map {
        JinjaCases.data + "{{ \($0) }}"
    }
    #expect(try compareWithJinja(sources, mustSucceed: true) == sources.count)
}

@Test func statementsGiveWhatJinjaGives() throws {
    let sources = lines(JinjaCases.statements).map {
        JinjaCases.data + $0.replacing("⏎", with: "\n").replacing("␍", with: "\r")
    }
    #expect(try compareWithJinja(sources, mustSucceed: true) == sources.count)
}

@Test func whatJinjaRefusesIsRefused() throws {
    #expect(try compareWithJinja(lines(JinjaCases.mistakes), mustSucceed: false) == 0)
}

@Test func randomExpressionsGiveWhatJinjaGives() throws {
    var generator = RandomExpressions(random: SeededRandom(seed: 7))
    let sources = (0..<1500).map { _ in "{{ \(generator.any(depth: 3)) }}" }
    #expect(try compareWithJinja(sources, mustSucceed: false) > 1200)
}

/// Well-typed expressions, mostly without brackets so that precedence is tested too.
private struct RandomExpressions {
    var random: SeededRandom

    private static let leaves: [Character: [String]] = [
        "I": ["0", "1", "2", "3", "7", "12", "(-1)", "(-5)"],
        "N": ["0.5", "2.25", "1.1", "(-3.7)", "100.0", "4", "(-2)"],
        "S": ["''", "'tea'", "'Green Tea'", "' a b '", "'<i>&'", "'绿茶 é'", "\"it's\"", "'a,b,,c'"],
        "L": ["[]", "[1]", "[3, 1, 2]", "[2, 2, 0, 5]"],
        "B": ["true", "false"],
    ]
    /// `$X` stands for an expression of kind X: integer, number, string, list of integers or boolean.
    private static let forms: [Character: [String]] = [
        "I": [
            "($I + $I * $I)", "($I - $I - $I)", "($I // $I)", "($I % $I)", "$I|abs", "$S|length", "$L|sum", "$N|int",
            "($I if $B else $I)", "$S|wordcount",
        ],
        "N": [
            "($N + $N / $N)", "($N * $I)", "($N // $N)", "($N % $N)", "$N|round(1)", "(-$N)", "$I|float", "$I",
            "($I ** 2)", "$N|round(0, 'floor')",
        ],
        "S": [
            "($S ~ $N ~ $B)", "($S + $S)", "$S|upper", "$S|title", "$S|capitalize", "$S|trim", "$S|replace('a', $S)",
            "($S)[$I:$I]", "($S)[::-1]",
            "$S|center($I)", "$L|join($S)", "$S|urlencode", "($S or $S)", "($S * 2)", "'%5s|%.2f'|format($S, $N)",
            "($S).split(',')|string",
        ],
        "L": [
            "($L + $L)", "$L|sort", "$L|reverse|list", "($L)[$I:]", "($L)[:$I:2]", "$L|unique|list",
            "$L|select('odd')|list", "[$I, $I]", "range($I % 9)|list",
        ],
        "B": [
            "($N < $N)", "($I <= $I < $I)", "($S == $S)", "($S > $S)", "($S in $S)", "($I not in $L)",
            "(not $B and $B or $B)", "($I is even)", "($L < $L)",
        ],
    ]

    mutating func any(depth: Int) -> String {
        expression(of: random.pick(Array("INSLB")), depth: depth)
    }

    private mutating func expression(of kind: Character, depth: Int) -> String {
        guard depth > 0 else { return random.pick(Self.leaves[kind, default: []]) }
        let parts = random.pick(Self.forms[kind, default: []]).split(separator: "$", omittingEmptySubsequences: false)
        return parts.dropFirst().reduce(String(parts[0])) { text, part in
            text + expression(of: part[part.startIndex], depth: random.int(0...depth - 1)) + part.dropFirst()
        }
    }
}
