import Synchronization

/// Notes how long each stage of some work takes.
package final class Stopwatch: Sendable {
    private struct State {
        var lastLapEnd: ContinuousClock.Instant = .now
        var laps: [(stage: String, time: Duration)] = []
    }

    private let state: Mutex<State> = Mutex(State())

    package init() {}

    /// Gives all the time since the last lap to `stage`.
    package func lap(_ stage: String) {
        state.withLock { state in
            let now = ContinuousClock.now
            state.laps.append((stage, now - state.lastLapEnd))
            state.lastLapEnd = now
        }
    }

    package var laps: [(stage: String, time: Duration)] { state.withLock { $0.laps } }
    package var total: Duration { laps.reduce(.zero) { $0 + $1.time } }
}
