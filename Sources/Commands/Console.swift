import Foundation
import Support
import Synchronization

/// Everything that apus prints or asks. Results go to standard output, and diagnostics and progress to standard error.
final class Console: Sendable {
    enum Verbosity {
        case quiet, normal, verbose
    }

    /// More diagnostics than this about one file help nobody, and finding their columns can take long.
    private static let diagnosticsPerFile: Int = 200

    let verbosity: Verbosity
    /// When the progress bar that is on screen was drawn.
    private let progressDrawn: Mutex<ContinuousClock.Instant?> = Mutex(nil)
    /// With `--json`, this takes the place of all other output, and `finish` prints it.
    private let json: Mutex<JSONReport?>

    init(verbosity: Verbosity = .normal, printsJSON: Bool = false) {
        self.verbosity = verbosity
        json = Mutex(printsJSON ? JSONReport() : nil)
    }

    /// Whether standard error is a terminal that can redraw a line.
    let isTerminal: Bool = isatty(STDERR_FILENO) == 1 && ProcessInfo.processInfo.environment["TERM"] != "dumb"
    /// Whether there is a person to answer a question.
    var canAsk: Bool { isatty(STDIN_FILENO) == 1 && isatty(STDERR_FILENO) == 1 }
    private var printsJSON: Bool { json.withLock { $0 != nil } }

    /// What the command was asked for, printed exactly and even when quiet.
    func output(_ text: String) { if !printsJSON { write(text, to: STDOUT_FILENO) } }

    /// Adds a result to what `--json` prints. Without that option, `change` is not called.
    func record(_ change: (inout JSONReport) -> Void) {
        json.withLock { report in
            guard var changed = report.take() else { return }
            change(&changed)
            report = changed
        }
    }

    /// Ends a command's output.
    func finish(succeeded: Bool) throws {
        record { $0.ok = succeeded }
        write(try json.withLock { $0 }?.text ?? "", to: STDOUT_FILENO)
    }

    /// A line about how the work is going.
    func say(_ line: String) { if verbosity != .quiet { output(line.printable + "\n") } }

    /// A line that only `--verbose` shows.
    func detail(_ line: String) { if verbosity == .verbose { say(line) } }

    func report(_ all: [Diagnostic]) {
        let diagnostics = all.limited(perFile: Self.diagnosticsPerFile)
        guard !printsJSON else {
            return record { $0.diagnostics += diagnostics.map(JSONReport.Problem.init) }
        }
        let usesColour = isTerminal && ProcessInfo.processInfo.environment["NO_COLOR", default: ""].isEmpty
        let showsNotices = verbosity != .quiet
        for diagnostic in diagnostics where showsNotices || diagnostic.severity != .notice {
            let colour = [.error: 31, .warning: 33][diagnostic.severity] ?? 36
            let text = diagnostic.formatted { usesColour ? "\u{1B}[1;\(colour)m\($0)\u{1B}[0m" : $0 }
            write(text + "\n", to: STDERR_FILENO)
        }
    }

    /// Draws a bar on a terminal, at most ten times a second, and does nothing elsewhere. The next line replaces it.
    func progress(_ label: String, done: Int, of total: Int) {
        guard isTerminal, verbosity != .quiet, total > 0 else { return }
        progressDrawn.withLock { drawn in
            let isDue = drawn.map { .now - $0 > .milliseconds(100) } ?? true
            guard isDue else { return }
            drawn = .now
            let filled = max(0, min(24, done * 24 / total))
            let bar = String(repeating: "#", count: filled) + String(repeating: "-", count: 24 - filled)
            Self.put("\r\u{1B}[K[\(bar)] \(done * 100 / total)% \(label.printable.prefix(44))", to: STDERR_FILENO)
        }
    }

    func clearProgress() { write("", to: STDERR_FILENO) }

    /// The answer to a question, or nil if nobody is there. A `hidden` answer is not shown as it is typed.
    func ask(_ question: String, hidden: Bool = false) -> String? {
        guard canAsk else { return nil }
        clearProgress()
        if hidden { return TerminalPrompt.ask(question, hidden: true, mayUseStandardStreams: true) }
        write(question, to: STDERR_FILENO)
        return readLine()
    }

    /// Rows with their columns lined up.
    static func table(_ rows: [[String]]) -> [String] {
        let widths = (rows.first ?? []).indices.map { column in rows.map { $0[column].displayWidth }.max() ?? 0 }
        return rows.map { row in
            zip(row, widths).map { $0 + String(repeating: " ", count: $1 + 2 - $0.displayWidth) }.joined().trimmed
        }
    }

    private func write(_ text: String, to descriptor: Int32) {
        progressDrawn.withLock { drawn in
            if drawn != nil { Self.put("\r\u{1B}[K", to: STDERR_FILENO) }
            drawn = nil
            Self.put(text, to: descriptor)
        }
    }

    /// A reader that has gone away, as `head` does, must not stop the work.
    private static func put(_ text: String, to descriptor: Int32) {
        var rest = Bytes(text.utf8)[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
            let canGoOn = count >= 0 || errno == EINTR || errno == EAGAIN
            guard canGoOn else { return }
            rest = rest.dropFirst(max(0, count))
        }
    }
}
