import Foundation
import Support

@main
enum Main {
    static let version: String = "0.1.0"

    static func main() {
        // A closed pipe and a limit on file size then fail the write, instead of ending the process.
        for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }
        Askpass.answerIfAsked()
        let console = Console()
        do {
            try run(Array(CommandLine.arguments.dropFirst()), console: console)
        } catch let error as UsageError {
            let pointer = error.command.map { "usage: \(Help.usage(of: $0)); see 'apus \($0.name) --help'" }
            console.report([.error(error.message, help: error.help ?? pointer ?? "see 'apus --help'")])
            exit(64)
        } catch {
            console.report(error is ReportedFailure ? [] : Diagnostics(wrapping: error).all)
            exit(1)
        }
    }

    private static func run(_ arguments: [String], console: Console) throws {
        var arguments = arguments
        // Options that every command has may also come before its name.
        let nameIndex = arguments.indices.first {
            !arguments[$0].hasPrefix("-") && ($0 == 0 || arguments[$0 - 1] != "--site")
        }
        guard let name = nameIndex.map({ arguments.remove(at: $0) }) ?? arguments.first else {
            return console.output(Help.overview + "\n")
        }
        switch name {
        case "--version", "-v", "-V", "version":
            console.output("apus \(version)\n")
        case "--help", "-h", "help":
            let topic = name == "help" ? try arguments.first.map(command) : nil
            console.output((topic.map(Help.text) ?? Help.overview) + "\n")
        default:
            let invocation = try Invocation(command(name), arguments: arguments)
            if invocation.has(.help) { return console.output(Help.text(for: invocation.command) + "\n") }
            try run(invocation)
        }
    }

    /// A failure is reported through the invocation's own console, so that `--json` covers it.
    private static func run(_ invocation: Invocation) throws {
        do { try invocation.command.run(invocation) } catch let error where !(error is UsageError) {
            if !(error is ReportedFailure) { invocation.console.report(Diagnostics(wrapping: error).all) }
            try invocation.console.finish(succeeded: false)
            throw ReportedFailure()
        }
        try invocation.console.finish(succeeded: true)
    }

    private static func command(_ name: String) throws(UsageError) -> Command {
        guard let command = Command.named(name) else {
            throw UsageError(
                message: "'\(name)' is not a command", help: suggestion(for: name, in: Command.all.map(\.name)))
        }
        return command
    }
}
