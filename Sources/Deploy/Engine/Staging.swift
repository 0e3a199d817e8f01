import Support
import Synchronization

/// Uploads files to where no visitor sees them, and checks that they arrived whole.
struct Staging {
    struct File: Sendable {
        /// What messages call it.
        var name: RelativePath
        var local: String
        var remote: RelativePath
        var size: Int
    }

    /// The host would not take a file, as when its disk is full.
    struct Rejection: Error, CustomStringConvertible {
        var description: String
    }

    /// The lock is renewed between batches, so a batch must not take long.
    private static let batchBytes = 16 << 20
    let session: RemoteSession
    var progress: @Sendable (UploadProgress) -> Void = { _ in }

    /// Those of `files` that an earlier run did not leave whole among the `leftovers`.
    func unsent(of files: [File], leftovers: Set<RelativePath>) throws -> [File] {
        let candidates = files.filter { leftovers.contains($0.remote) }
        let whole = Set(candidates.map(\.remote)).subtracting(try misfits(among: candidates).map(\.remote))
        return files.filter { !whole.contains($0.remote) }
    }

    func send(_ files: [File]) throws {
        for file in files { session.remote.expect(file.remote, toBecome: file.name) }
        let meter = UploadMeter(sizes: files.map(\.size), report: progress)
        var start = 0
        while start < files.count {
            var end = start
            var bytes = 0
            while end < files.count, bytes < Self.batchBytes || end - start < min(session.remote.width, 4) {
                bytes += files[end].size
                end += 1
            }
            try upload(Array(files[start..<end])) { [start] in meter.note(start + $0, sent: $1) }
            start = end
        }
        // Servers report success for a transfer that was cut short.
        let short = try misfits(among: files)
        try upload(short) { _, _ in }
        if let file = try misfits(among: short).first {
            throw Rejection(description: "\(file.name) reached the host with the wrong size, twice")
        }
        meter.finish()
    }

    private func upload(_ files: [File], sent: @escaping @Sendable (Int, Int) -> Void) throws {
        let results = try session.run(files.map { .upload(from: $0.local, to: $0.remote) }, sent: sent)
        for (file, result) in zip(files, results) {
            if let reason = result.refusal {
                throw Rejection(description: "the host refused to store \(file.name): \(reason)")
            }
        }
    }

    private func misfits(among files: [File]) throws -> [File] {
        var doubtful = files
        // A listing costs about as much as this many rounds of asking. It can clear a file, but never condemn one.
        if files.count > 6 * session.remote.width,
            case .success(.sizes(let sizes)) = try session.run([.listSizes(HostLayout.staging)])[0]
        {
            doubtful.removeAll { $0.remote.parent == HostLayout.staging && sizes[$0.remote.name] == $0.size }
        }
        return zip(doubtful, try session.inspect(doubtful.map(\.remote))).filter { $1 != .file(size: $0.size) }.map(\.0)
    }
}

package struct UploadProgress: Sendable {
    package var bytes: Int = 0
    package var totalBytes: Int
}

/// Adds up what parallel uploads have sent, and reports it one call at a time.
private final class UploadMeter: Sendable {
    private let state: Mutex<(sent: [Int], progress: UploadProgress)>
    private let report: @Sendable (UploadProgress) -> Void

    init(sizes: [Int], report: @escaping @Sendable (UploadProgress) -> Void) {
        state = Mutex((sizes.map { _ in 0 }, UploadProgress(totalBytes: sizes.reduce(0, +))))
        self.report = report
    }

    func note(_ index: Int, sent: Int) {
        state.withLock { state in
            state.progress.bytes += sent - state.sent[index]
            state.sent[index] = sent
            report(state.progress)
        }
    }

    func finish() {
        state.withLock { report(UploadProgress(bytes: $0.progress.totalBytes, totalBytes: $0.progress.totalBytes)) }
    }
}
