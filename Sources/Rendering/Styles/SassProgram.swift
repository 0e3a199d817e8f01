import Content
import Foundation
import Support

/// The `sass` or `sassc` program.
struct SassProgram: Sendable {
    /// An error or a `@warn`, as either program prints it.
    struct Message {
        let isError: Bool
        let text: String
        /// The innermost place that it names.
        var place: (path: String, line: Int, column: Int)?
    }

    private static let outputLimit: Int = 64 << 20

    let path: String

    /// Nil if neither is installed. Dart Sass is preferred, since `sassc` lacks the newer syntax.
    static func installed() -> SassProgram? {
        let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin").pieces(separatedBy: ":")
        let candidates = ["sass", "sassc"].flatMap { name in folders.map { Files.resolve($0) + "/" + name } }
        return candidates.first { Files.isFile($0) && access($0, X_OK) == 0 }.map(SassProgram.init)
    }

    /// `file` is an absolute path. There is no CSS if the program failed, and then the last message is an error.
    func compile(_ file: String) throws(FileError) -> (css: Bytes?, messages: [Message]) {
        // With no further load path, a style sheet can use only what lies around it.
        let outcome = try Subprocess.run(
            [path, "--style=compressed", file], environment: ["SASS_PATH": nil], limit: Self.outputLimit)
        let messages = Self.messages(in: outcome.errors)
        if outcome.status == 0, !outcome.timedOut { return (outcome.output, messages.filter { !$0.isError }) }
        if messages.last?.isError == true { return (nil, messages) }
        let said = outcome.errors.pieces(separatedBy: "\n").first?.trimmed.nonEmpty ?? "status \(outcome.status)"
        let reason = outcome.timedOut ? "took too long or wrote too much" : "failed: \(said)"
        return (nil, [Message(isError: true, text: "\(path) \(reason)")])
    }

    /// Notices of deprecation are passed over.
    private static func messages(in printed: String) -> [Message] {
        var messages: [Message] = []
        var awaitsPlace = false
        for line in printed.pieces(separatedBy: "\n") {
            let error = line.removing(prefix: "Error: ")
            if let text = error ?? line.removing(prefix: "WARNING: ") {
                messages.append(Message(isError: error != nil, text: text))
                awaitsPlace = true
            } else if awaitsPlace, let place = place(in: line) {
                messages[messages.count - 1].place = place
                awaitsPlace = false
            }
        }
        return messages
    }

    private static func place(in line: String) -> (path: String, line: Int, column: Int)? {
        guard line.hasPrefix("  "), line.utf8.count < 2000 else { return nil }
        if let sassc = line.wholeMatch(of: /\ +on line (\d+)(?::(\d+))? of (.+?\.(?i:s[ac]ss|css))(?:, in .*)?/) {
            return (String(sassc.3), Int(sassc.1) ?? 1, sassc.2.flatMap { Int($0) } ?? 1)
        }
        guard let dart = line.wholeMatch(of: /\ +(\S.*\.(?i:s[ac]ss|css)) (\d+):(\d+)  .*/) else { return nil }
        return (String(dart.1), Int(dart.2) ?? 1, Int(dart.3) ?? 1)
    }
}
