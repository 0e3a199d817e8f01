/// Shells, and files made of commands.
extension Tables {
    private static let commandRules: [Rule] = [
        .comment("#", .afterSpace), .on("\\", .skipNext), .on("$", .variable, .expansions),
    ]
    private static let lineQuotes: [Rule] = [.string("'", []), .string("\"", [.escapes, .expansions])]
    private static let heredocs: [Rule] = [.on("<<", .heredoc, [.escapes, .expansions]), .on("\n", .lineEnd)]

    nonisolated(unsafe) static let shell: Table = table(
        Syntax(
            traits: .commands,
            rules: commandRules + heredocs + [
                .string("'", .multiline), .string("'", prefix: "$", [.escapes, .multiline]),
                .string("\"", [.escapes, .multiline, .expansions]), .string("`", [.escapes, .expansions]),
            ],
            wordStarts: "-./~",
            wordParts: ":@+%",
            keywords: """
                break case continue declare do done elif else esac exit export fi for function if in local readonly
                return select then until while
                """))

    /// Commands among their output, where a quote is often an apostrophe and so ends with its line.
    nonisolated(unsafe) static let console: Table = table(
        Syntax(traits: .commands, rules: commandRules + lineQuotes, wordStarts: "-./~", wordParts: ":@+%"))

    nonisolated(unsafe) static let powerShell: Table = table(
        Syntax(
            traits: [.commands, .anyCase],
            rules: [
                .comment("#", .afterSpace), .comment("<#", to: "#>"), .on("`", .skipNext),
                .on("$", .variable, .expansions), .string("'", [.multiline, .doubles]),
                .string("\"", [.multiline, .doubles, .backtickEscapes, .expansions]),
                Rule(action: .string, open: "@'", close: "\n'@", options: .multiline),
                Rule(
                    action: .string, open: "@\"", close: "\n\"@", options: [.multiline, .backtickEscapes, .expansions]),
            ],
            wordStarts: "-",
            wordParts: ".",
            keywords: """
                begin break catch class continue do else elseif end exit filter finally for foreach function if in
                param process return switch throw trap try until using while
                """))

    nonisolated(unsafe) static let dockerfile: Table = table(
        Syntax(
            traits: .directives,
            rules: commandRules + lineQuotes + heredocs,
            wordParts: "-./",
            keywords: "AS"))

    nonisolated(unsafe) static let nginx: Table = table(
        Syntax(
            traits: .directives,
            rules: commandRules + [
                .string("'", [.escapes, .multiline, .dollarName]), .string("\"", [.escapes, .multiline, .dollarName]),
            ],
            wordStarts: "/",
            wordParts: "-.",
            constants: "on off"))

    nonisolated(unsafe) static let makefile: Table = table(
        Syntax(
            traits: .targets,
            rules: commandRules + lineQuotes,
            wordStarts: ".%",
            wordParts: "-/",
            keywords: "define else endef endif export ifdef ifeq ifndef ifneq include override unexport vpath"))
}
