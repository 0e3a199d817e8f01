import Support
import Testing

@testable import Commands

private func request(_ line: String) throws(UsageError) -> Request {
    try Request(arguments: line.pieces(separatedBy: " "))
}

private func invocation(_ line: String) throws -> Invocation {
    let found: Invocation? = if case .run(let invocation) = try request(line) { invocation } else { nil }
    return try #require(found)
}

@Test(arguments: [
    ("", "overview"), ("help", "overview"), ("--help", "overview"), ("-h", "overview"),
    ("version", "version"), ("--version", "version"), ("-v", "version"), ("-V", "version"),
    ("help build", "help build"), ("help g", "help build"), ("build -h", "help build"), ("--help build", "help build"),
    ("new --help", "help new"), ("clean surplus --help", "help clean"), ("new -- --help", "run new"),
    ("build", "run build"), ("generate", "run build"), ("s", "run serve"), ("d", "run deploy"),
])
func aCommandLineAsksForOneThing(line: String, expected: String) throws {
    let asked =
        switch try request(line) {
        case .overview: "overview"
        case .version: "version"
        case .help(let command): "help " + command.name
        case .run(let invocation): "run " + invocation.command.name
        }
    #expect(asked == expected)
}

@Test(arguments: [
    "build -q --site list", "-q --site list build", "--site=list build --quiet", "--silent --cwd list build",
])
func optionsMayComeBeforeTheCommandsName(line: String) throws {
    let parsed = try invocation(line)
    #expect(parsed.command.name == "build")
    #expect(parsed[.site] == "list")
    #expect(parsed.has(.quiet))
    #expect(parsed.operands.isEmpty)
}

@Test(arguments: [
    ("--slug tea", "tea"), ("-s tea", "tea"), ("--slug=tea", "tea"), ("-s=tea", "tea"), ("--slug=a=b", "a=b"),
    ("--slug=--tea", "--tea"), ("--slug -1", "-1"), ("--slug first --slug last", "last"),
])
func aValueFollowsASpaceOrAnEqualsSign(options: String, value: String) throws {
    let parsed = try invocation("new \(options) Title")
    #expect(parsed[.slug] == value)
    #expect(parsed.operands == ["Title"])
}

@Test func twoDashesEndTheOptionsAndOneIsAnOperand() throws {
    let parsed = try invocation("new a --draft - -- --page -- b")
    #expect(parsed.operands == ["a", "-", "--page", "--", "b"])
    #expect(parsed.has(.draft))
    #expect(!parsed.has(.page))
}

@Test func quietOutweighsVerbose() throws {
    #expect(try invocation("build").console.verbosity == .normal)
    #expect(try invocation("build --debug").console.verbosity == .verbose)
    #expect(try invocation("build -q --verbose").console.verbosity == .quiet)
}

private let newUsage = "usage: apus new TITLE [OPTIONS]; see 'apus new --help'"

@Test(arguments: [
    ("biuld", "'biuld' is not a command", "did you mean 'build'?"),
    ("help depoly", "'depoly' is not a command", "did you mean 'deploy'?"),
    ("frobnicate", "'frobnicate' is not a command", "see 'apus --help'"),
    ("build --stirct=1", "'build' has no option '--stirct'", "did you mean '--strict'?"),
    ("new a --frobnicate", "'new' has no option '--frobnicate'", newUsage),
    ("new a --slug", "'--slug' needs a value: --slug S", newUsage),
    ("new a --slug=", "'--slug' needs a value: --slug S", newUsage),
    ("new a -s --draft", "'-s' needs a value: -s S", newUsage),
    ("new a --draft=yes", "'--draft' takes no value", newUsage),
    ("new", "'new' needs TITLE", newUsage),
    ("init a b c", "'init' does not take 'b'", "usage: apus init [DIR] [OPTIONS]; see 'apus init --help'"),
    ("g a", "'build' does not take 'a'", "usage: apus build [OPTIONS]; see 'apus build --help'"),
])
func aMistakeSaysWhatToDo(line: String, message: String, help: String) {
    let error = #expect(throws: UsageError.self) { try request(line) }
    #expect(error?.diagnostic.description == "error: \(message)\n  help: \(help)")
}

@Test(arguments: [("bsah", "did you mean 'bash'?"), ("powershell", "choose from: bash, zsh, fish")])
func anOperandMustBeOneOfItsChoices(shell: String, help: String) throws {
    let parsed = try invocation("completions " + shell)
    let error = #expect(throws: UsageError.self) { try parsed.command.run(parsed) }
    #expect(error?.diagnostic.description == "error: 'completions' does not take '\(shell)'\n  help: \(help)")
}

@Test func noNameOrSpellingHasTwoMeanings() {
    let names = Command.all.flatMap { [$0.name] + $0.aliases }
    #expect(Set(names).count == names.count)
    for command in Command.all {
        let spellings = command.allOptions.flatMap { $0.spellings + $0.aliases.map { "--" + $0 } }
        #expect(Set(spellings).count == spellings.count, "\(command.name)")
    }
}
