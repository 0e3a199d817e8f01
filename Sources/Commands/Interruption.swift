import Foundation
import Synchronization

private let wasInterrupted = Atomic<Bool>(false)

/// The first Ctrl-C asks a command to stop cleanly. The second ends it at once, which is also safe.
enum Interruption {
    static var hasCome: Bool { wasInterrupted.load(ordering: .relaxed) }

    /// Runs `work`, which should look at `hasCome`. Outside it, Ctrl-C ends the process.
    static func catching<Outcome>(_ work: () throws -> Outcome) rethrows -> Outcome {
        catchFirst()
        defer { for number in [SIGINT, SIGTERM] { signal(number, SIG_DFL) } }
        return try work()
    }

    static func catchFirst() {
        // Touched here so that the handler never has to initialize it.
        wasInterrupted.store(false, ordering: .relaxed)
        for number in [SIGINT, SIGTERM] {
            signal(number) { number in
                wasInterrupted.store(true, ordering: .relaxed)
                signal(number, SIG_DFL)
            }
        }
    }
}
