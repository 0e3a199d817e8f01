import Support

/// What needs a hand. Each cause is told once, at the first line that has it.
final class ExportNotes {
    private struct Cause {
        let line: Int
        let help: String?
        var lastLine: Int
        var otherLines: [Int] = []
    }

    private static let linesShown: Int = 8

    /// The line of the item that is being read.
    var line: Int = 1
    private var causes: [String: Cause] = [:]

    func add(_ message: String, help: String? = nil) {
        guard let known = causes[message]?.lastLine else {
            causes[message] = Cause(line: line, help: help, lastLine: line)
            return
        }
        if known != line { causes[message]?.otherLines.append(line) }
        causes[message]?.lastLine = line
    }

    func diagnostics(in file: String) -> [Diagnostic] {
        causes.sorted { ($0.value.line, $0.key) < ($1.value.line, $1.key) }.map { message, cause in
            let shown = cause.otherLines.prefix(Self.linesShown).map(String.init).joined(separator: ", ")
            let unshown = cause.otherLines.count - Self.linesShown
            let others = shown.isEmpty ? "" : " (also at line \(shown)\(unshown > 0 ? " and \(unshown) more" : ""))"
            return .warning(message + others, path: "\(file):\(cause.line)", help: cause.help)
        }
    }
}
