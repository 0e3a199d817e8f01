import Support
import Synchronization

/// Passes on each diagnostic once, however often its page is loaded.
final class Reporter: Sendable {
    /// Leaves out the line, which moves as the writer types above it.
    private struct Key: Hashable {
        let isError: Bool
        let path: String?
        let message: String

        init(_ diagnostic: Diagnostic) {
            (isError, path, message) = (diagnostic.severity == .error, diagnostic.path, diagnostic.message)
        }
    }

    let send: @Sendable (PreviewEvent) -> Void
    private let reported: Mutex<Set<Key>> = Mutex([])

    init(sendingTo send: @escaping @Sendable (PreviewEvent) -> Void) { self.send = send }

    func report(_ diagnostics: [Diagnostic]) {
        let new = reported.withLock { reported in
            defer { reported.formUnion(diagnostics.map(Key.init)) }
            return diagnostics.filter { !reported.contains(Key($0)) }
        }
        if !new.isEmpty { send(.found(new.inReadingOrder())) }
    }

    func forgetErrors() { reported.withLock { $0 = $0.filter { !$0.isError } } }
}
