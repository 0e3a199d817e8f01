import Support

/// What a command line asks for.
enum Request {
    case version
    case overview
    case help(Command)
    case run(Invocation)

    /// `arguments` are those after the program's name.
    init(arguments: [String]) throws(UsageError) {
        var rest = arguments
        guard let name = Self.takeName(from: &rest) ?? rest.first else {
            self = .overview
            return
        }
        switch name {
        case "--version", "-v", "-V", "version":
            self = .version
        case "--help", "-h":
            self = .overview
        case "help":
            if let topic = rest.first { self = .help(try Self.command(named: topic)) } else { self = .overview }
        default:
            let invocation = try Invocation(Self.command(named: name), arguments: rest)
            self = invocation.has(.help) ? .help(invocation.command) : .run(invocation)
        }
    }

    /// Removes the command's name, which flags and `--site DIR` may come before.
    private static func takeName(from arguments: inout [String]) -> String? {
        let nameIndex = arguments.indices.first { index in
            let isOption = arguments[index].hasPrefix("-")
            let isSiteFolder = index > 0 && Option.site.isSpelled(arguments[index - 1])
            return !isOption && !isSiteFolder
        }
        return nameIndex.map { arguments.remove(at: $0) }
    }

    private static func command(named name: String) throws(UsageError) -> Command {
        guard let command = Command.named(name) else {
            throw UsageError(
                message: "'\(name)' is not a command", help: suggestion(for: name, in: Command.all.map(\.name)))
        }
        return command
    }
}
