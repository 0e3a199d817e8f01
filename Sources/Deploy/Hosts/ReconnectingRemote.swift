import Foundation
import Support
import Synchronization

/// Repeats the operations that a lost connection cut short, waiting longer each time that nothing gets through.
///
/// A repeated operation may be refused because its first try took effect, so callers judge a refusal by
/// looking at the host.
final class ReconnectingRemote: RemoteWrapper {
    let wrapped: any Remote
    private let pauses: [TimeInterval]
    private let willRetry: (_ reason: String) -> Void

    init(_ remote: any Remote, pauses: [TimeInterval], willRetry: @escaping (_ reason: String) -> Void) {
        wrapped = remote
        self.pauses = pauses
        self.willRetry = willRetry
    }

    func perform(_ operations: [RemoteOperation], watcher: BatchWatcher) -> [RemoteResult] {
        let reach = UploadReach()
        let watcher = reach.following(watcher)
        var results = wrapped.perform(operations, watcher: watcher)
        var remainingPauses = pauses[...]
        var unfinished = results.indices.filter { results[$0].wasDisconnected }
        while let first = unfinished.first, case .failure(.disconnected(let reason)) = results[first],
            let pause = remainingPauses.popFirst()
        {
            // A fatal error ends the run whatever becomes of the rest, and is the cause to show.
            if let fatal = results.first(where: { if case .failure(.fatal) = $0 { true } else { false } }) {
                for index in unfinished { results[index] = fatal }
                break
            }
            willRetry(reason)
            guard wait(pause, watcher: watcher) else {
                for index in unfinished { results[index] = .failure(.cancelled) }
                break
            }
            let reached = reach.total
            let retried = wrapped.perform(unfinished.map { operations[$0] }, watcher: watcher.narrowed(to: unfinished))
            for (index, result) in zip(unfinished, retried) { results[index] = result }
            let hasProgressed = reach.total - reached >= UploadReach.step || !retried.allSatisfy(\.wasDisconnected)
            if hasProgressed { remainingPauses = pauses[...] }
            unfinished.removeAll { !results[$0].wasDisconnected }
        }
        return results
    }

    /// False if cancelled meanwhile.
    private func wait(_ seconds: TimeInterval, watcher: BatchWatcher) -> Bool {
        let end = ContinuousClock.now + .seconds(seconds)
        while !watcher.isCancelled() {
            if ContinuousClock.now >= end { return true }
            Thread.sleep(forTimeInterval: 0.05)
        }
        return false
    }
}

/// How far the uploads of a batch have ever got. A resumed upload that gets further each time is worth going on with.
private final class UploadReach: Sendable {
    /// More than a connection's buffers can swallow without the host keeping any of it.
    static let step: Int = 4 << 20
    private let furthest = Mutex<[Int: Int]>([:])

    var total: Int { furthest.withLock { $0.values.reduce(0, +) } }

    func following(_ watcher: BatchWatcher) -> BatchWatcher {
        BatchWatcher(isCancelled: watcher.isCancelled) { index, bytes in
            self.furthest.withLock { $0[index] = max($0[index] ?? 0, bytes) }
            watcher.sent(index, bytes)
        }
    }
}
