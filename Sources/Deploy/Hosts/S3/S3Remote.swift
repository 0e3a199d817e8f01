import Support
import Synchronization

/// A prefix in a bucket of S3, or of a service that speaks its protocol. The threads of a batch share a pool of
/// connections.
final class S3Remote: Remote, @unchecked Sendable {
    private struct Batch {
        var results: [RemoteResult?]
        var started = 0
        /// Once set, it is the result of whatever has not started.
        var stop: RemoteError?
    }

    private let settings: S3Settings
    /// Each is used by the thread whose number is its index, and the list changes only between batches.
    private var connections: [S3Connection] = []
    /// Changes only between batches.
    private var finalNames: [RelativePath: RelativePath] = [:]
    private let hasAnswered = Atomic(false)

    init(_ settings: S3Settings) { self.settings = settings }

    var width: Int { settings.connections }

    var renamesByCopying: Bool { true }

    func objection(to path: RelativePath) -> String? {
        if path.string.utf8.contains(where: { $0 < 32 || $0 == 127 }) { return "S3 cannot list a control character" }
        return (settings.prefix + path.string).utf8.count > 1023 ? "a key in S3 is at most 1,023 bytes long" : nil
    }

    func expect(_ upload: RelativePath, toBecome name: RelativePath) { finalNames[upload] = name }

    func publish(watcher: BatchWatcher) {}

    func close() { connections = [] }

    func perform(_ operations: [RemoteOperation], watcher: BatchWatcher) -> [RemoteResult] {
        guard !operations.isEmpty else { return [] }
        let threads = min(width, operations.count)
        do {
            while connections.count < threads { connections.append(try S3Connection(settings)) }
        } catch {
            return operations.map { _ in .failure(error) }
        }
        let batch = Mutex(Batch(results: operations.map { _ in nil }))
        Parallel.run(threads: threads) { thread in
            while !watcher.isCancelled() {
                let next: Int? = batch.withLock {
                    guard $0.stop == nil, $0.started < operations.count else { return nil }
                    $0.started += 1
                    return $0.started - 1
                }
                guard let index = next else { return }
                let result = perform(operations[index], on: connections[thread], watcher: watcher.narrowed(to: [index]))
                batch.withLock {
                    $0.results[index] = result
                    if result.refusal == nil { $0.stop = $0.stop ?? result.failure }
                }
            }
        }
        let finished = batch.withLock { $0 }
        let unstarted = RemoteResult.failure(finished.stop ?? .cancelled)
        return finished.results.map { $0 ?? unstarted }
    }

    private func perform(_ operation: RemoteOperation, on connection: S3Connection, watcher: BatchWatcher)
        -> RemoteResult
    {
        let bucket = S3Bucket(settings: settings, connection: connection, watcher: watcher, finalNames: finalNames)
        let result = RemoteResult { () throws(RemoteError) in try bucket.perform(operation) }
        if connection.hasBeenAnswered { hasAnswered.store(true, ordering: .relaxed) }
        // So that a typing mistake fails at once.
        if case .failure(.disconnected(let reason)) = result, !hasAnswered.load(ordering: .relaxed) {
            return .failure(.fatal("cannot reach the bucket: \(reason)", help: "check 'endpoint' and 'region'"))
        }
        return result
    }
}
