import Synchronization

/// Notes how long each stage of some work takes.
package final class Stopwatch: Sendable {
    private let state: Mutex<(last: ContinuousClock.Instant, laps: [(stage: String, time: Duration)])> = Mutex(
        (.now, []))

    package init() {}

    /// Gives all the time since the last lap to `stage`.
    package func lap(_ stage: String) {
        state.withLock { state in
            let now = ContinuousClock.now
            state = (now, state.laps + [(stage, now - state.last)])
        }
    }

    package var laps: [(stage: String, time: Duration)] { state.withLock { $0.laps } }
    package var total: Duration { laps.reduce(.zero) { $0 + $1.time } }
}
