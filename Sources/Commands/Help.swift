/// The text of `--help`, made from the command table.
enum Help {
    static let tagline: String = "apus turns a folder of Markdown into a blog and puts it on your web host."

    static var overview: String {
        """
        \(tagline)

        Usage: apus COMMAND [OPTIONS]

        Commands:
        \(table(Command.all.map { ($0.name, $0.summary) }))

        Run 'apus COMMAND --help' for a command's options, and 'apus --version' for the version.
        """
    }

    static func usage(of command: Command) -> String {
        ["apus", command.name, command.operands, "[OPTIONS]"].filter { !$0.isEmpty }.joined(separator: " ")
    }

    static func text(for command: Command) -> String {
        let aliases = command.aliases.isEmpty ? "" : "\nAlso: " + command.aliases.joined(separator: ", ")
        let options = "Options:\n" + table(command.allOptions.map { (spelling(of: $0), $0.summary) })
        return [command.summary + ".", "Usage: " + usage(of: command) + aliases, command.details, options]
            .filter { !$0.isEmpty }.joined(separator: "\n\n")
    }

    static func spelling(of option: Option) -> String {
        option.spellings.joined(separator: ", ") + (option.valueName.map { " " + $0 } ?? "")
    }

    private static func table(_ rows: [(String, String)]) -> String {
        Console.table(rows.map { [$0, $1] }).map { "  " + $0 }.joined(separator: "\n")
    }
}
