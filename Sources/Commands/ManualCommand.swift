import Support

extension Command {
    static let manual: Command = Command(
        name: "manual", summary: "Print the man page", details: "To read it, run 'apus manual | man -l -'."
    ) { invocation in
        invocation.console.output(ManPage.lines.map { $0 + "\n" }.joined())
    }
}

/// The man page in roff, made from the command table.
private enum ManPage {
    static let exitStatuses: KeyValuePairs<String, String> = [
        "0": "Success", "1": "Failure", "64": "A mistake on the command line",
    ]
    static let variables: KeyValuePairs<String, String> = [
        "APUS_PASSWORD": "The host's password, unless the target's password_env names another variable",
        "APUS_JOBS": "How many threads build the site (default: one for each core)",
        "NO_COLOR": "Turns colour off, unless it is empty",
    ]
    static let files: KeyValuePairs<String, String> = [
        "site.yml, or Hexo's _config.yml": "The settings",
        "content/, or Hexo's source/": "Posts, drafts, pages and static files",
        "deploy/NAME.yml": "A deploy target",
        "public/": "The built site",
        ".apus/": "Caches, and the history that rollback needs",
    ]

    static var lines: [String] {
        var lines = [".TH APUS 1 \"\" \"apus \(Program.version)\" \"User Commands\""]
        lines += [".SH NAME", "apus \\- build a static blog and deploy it"]
        lines += [".SH SYNOPSIS", ".B apus", "COMMAND [OPTIONS]", ".SH DESCRIPTION", escaped(Help.tagline)]
        lines += [".PP", "Every command takes these options:"] + Option.common.flatMap(item)
        lines += [".SH COMMANDS"] + Command.all.flatMap(section)
        for (title, rows) in [("EXIT STATUS", exitStatuses), ("ENVIRONMENT", variables), ("FILES", files)] {
            lines += [".SH \(title)"] + rows.flatMap { item($0, $1) }
        }
        return lines + [".SH SEE ALSO", "The full manual is installed in share/doc/apus."]
    }

    private static func section(_ command: Command) -> [String] {
        let aliases = command.aliases.isEmpty ? "" : "Also: \(command.aliases.joined(separator: ", "))."
        let prose = [command.summary + ".", command.details, aliases].flatMap { $0.pieces(separatedBy: "\n") }
        return [".SS " + escaped(Help.usage(of: command))] + prose.map(escaped) + command.options.flatMap(item)
    }

    private static func item(_ option: Option) -> [String] { item(Help.spelling(of: option), option.summary) }

    private static func item(_ term: String, _ meaning: String) -> [String] {
        [".TP", "\\fB\(escaped(term))\\fR", escaped(meaning + ".")]
    }

    /// A line that starts with a dot or a quote would be a request, and a bare dash would be a hyphen.
    private static func escaped(_ text: String) -> String {
        "\\&" + text.replacing("\\", with: "\\e").replacing("-", with: "\\-").replacing("'", with: "\\(aq")
    }
}
