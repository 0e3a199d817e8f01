import Support

/// What needs a hand. Each cause is listed once, at its first place, with a few of its other places.
final class JekyllFindings {
    private static let placesShown: Int = 5
    private var causes: [String: (first: Diagnostic, others: [String], count: Int)] = [:]
    private var seen: Set<String> = []

    func add(_ message: String, at location: SourceLocation, help: String) {
        let path = location.file.path
        guard !path.isEmpty, seen.insert(message + "\n" + path).inserted else { return }
        var cause = causes[message] ?? (.warning(message, at: location, help: help), [], 0)
        cause.count += 1
        if (2...Self.placesShown + 1).contains(cause.count) { cause.others.append("\(path):\(location.line)") }
        causes[message] = cause
    }

    var diagnostics: [Diagnostic] {
        causes.values.map { first, others, count in
            guard count > 1 else { return first }
            let rest = count - 1 - others.count
            var diagnostic = first
            diagnostic.message +=
                "; also at " + others.joined(separator: ", ")
                + (rest > 0 ? " and in \(counted(rest, "more file"))" : "")
            return diagnostic
        }.inReadingOrder()
    }
}
