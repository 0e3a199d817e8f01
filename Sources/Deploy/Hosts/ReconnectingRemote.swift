import Foundation
import Support

/// Repeats the operations that a lost connection cut short, waiting longer each time that nothing gets through.
///
/// A repeated operation may be refused because its first try took effect, so callers judge a refusal by
/// looking at the host.
final class ReconnectingRemote: Remote {
    private let remote: any Remote
    private let pauses: [TimeInterval]
    private let willRetry: (_ reason: String) -> Void

    init(_ remote: any Remote, pauses: [TimeInterval], willRetry: @escaping (_ reason: String) -> Void) {
        self.remote = remote
        self.pauses = pauses
        self.willRetry = willRetry
    }

    var width: Int { remote.width }

    func objection(to path: RelativePath) -> String? { remote.objection(to: path) }

    var renamesByCopying: Bool { remote.renamesByCopying }

    func expect(_ upload: RelativePath, toBecome name: RelativePath) { remote.expect(upload, toBecome: name) }

    func publish(watcher: BatchWatcher) throws(Diagnostic) { try remote.publish(watcher: watcher) }

    func close() { remote.close() }

    func perform(_ operations: [RemoteOperation], watcher: BatchWatcher) -> [RemoteResult] {
        var results = remote.perform(operations, watcher: watcher)
        var remainingPauses = pauses[...]
        var unfinished = results.indices.filter { results[$0].wasDisconnected }
        while let first = unfinished.first, case .failure(.disconnected(let reason)) = results[first],
            let pause = remainingPauses.popFirst()
        {
            willRetry(reason)
            guard wait(pause, watcher: watcher) else {
                for index in unfinished { results[index] = .failure(.cancelled) }
                break
            }
            let retried = remote.perform(unfinished.map { operations[$0] }, watcher: watcher.narrowed(to: unfinished))
            for (index, result) in zip(unfinished, retried) { results[index] = result }
            if !retried.allSatisfy(\.wasDisconnected) { remainingPauses = pauses[...] }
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
