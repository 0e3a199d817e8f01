import Foundation
import Support
import Synchronization

/// Keeps a site up to date with its files.
final class LiveSite: Sendable {
    struct Snapshot: Sendable {
        /// The last site that could be loaded.
        var site: PreviewSite?
        var errors: [Diagnostic] = []
        /// Differs after every change, and between runs.
        var version: String = ""
    }

    private struct State {
        var isStale: Bool = true
        var snapshot: Snapshot = Snapshot()
    }

    private static let disposal: DispatchQueue = DispatchQueue(label: "old sites")
    private let source: PreviewSource
    private let inputs: WatchedInputs
    private let reporter: Reporter
    private let announce: @Sendable (String) -> Void
    private let state: Mutex<State> = Mutex(State())

    /// Loads the site. `announce` is given each version, this first one too.
    init(
        _ source: PreviewSource, reporter: Reporter, makeWatcher: () throws(FileError) -> (any Watcher)?,
        announce: @escaping @Sendable (String) -> Void
    ) {
        self.source = source
        self.reporter = reporter
        self.announce = announce
        inputs = WatchedInputs(followingLinksWithin: source.root, reporter: reporter, makeWatcher: makeWatcher)
        state.withLock { load(&$0) }
    }

    /// The site as its files are now: every save that came before the call is in it.
    func current() -> Snapshot {
        state.withLock { state in
            noticeChanges(&state)
            if state.isStale {
                let duration = ContinuousClock().measure { load(&state) }
                reporter.send(.reloaded(in: duration, hasErrors: !state.snapshot.errors.isEmpty))
            }
            return state.snapshot
        }
    }

    /// Waits a moment for a change, and reloads after one.
    func followChanges() {
        inputs.wait()
        // One save is often several steps, between which the file is missing or empty.
        let deadline = ContinuousClock.now + .milliseconds(200)
        while state.withLock({ noticeChanges(&$0) }), .now < deadline { usleep(4000) }
        if state.withLock({ $0.isStale }) { _ = current() }
    }

    @discardableResult
    private func noticeChanges(_ state: inout State) -> Bool {
        let hasChanged = inputs.takeChanges()
        state.isStale = state.isStale || hasChanged
        return hasChanged
    }

    private func load(_ state: inout State) {
        state.isStale = false
        var diagnostics: [Diagnostic]
        do {
            let site = try inputs.follow { try source.load(inputs.add) }
            // Freeing a large site takes long enough to hold up the page that is waiting for the new one.
            Self.disposal.asyncAfter(deadline: .now() + .milliseconds(50)) { [old = state.snapshot.site] in
                withExtendedLifetime(old) {}
            }
            Self.disposal.asyncAfter(deadline: .now() + .milliseconds(60)) { Allocator.releaseFreedMemory() }
            state.snapshot.site = site
            diagnostics = site.diagnostics
        } catch {
            diagnostics = Diagnostics(wrapping: error).all
        }
        state.snapshot.errors = diagnostics.filter { $0.severity == .error }
        state.snapshot.version = String(UInt64.random(in: 0...UInt64.max), radix: 36)
        reporter.forgetErrors()
        reporter.report(diagnostics)
        announce(state.snapshot.version)
    }
}
