import Support

/// SFTP on one connection, which is enough because whole batches are pipelined.
final class SFTPRemote: Remote {
    private let settings: SSHSettings
    private let root: String
    private var session: SFTPSession?
    private var hasEverLoggedIn = false

    /// `root` is absolute, or relative to the folder that the login starts in.
    init(_ settings: SSHSettings, root: String) {
        self.settings = settings
        self.root = root
    }

    var width: Int { SFTPBatch.width }

    var renamesByCopying: Bool { false }

    func expect(_ upload: RelativePath, toBecome name: RelativePath) {}

    func publish(watcher: BatchWatcher) {}

    func objection(to path: RelativePath) -> String? { nil }

    func perform(_ operations: [RemoteOperation], watcher: BatchWatcher) -> [RemoteResult] {
        var batch: SFTPBatch?
        var failure = RemoteError.cancelled
        do {
            batch = SFTPBatch(operations, session: try connect(watcher), root: root, watcher: watcher)
            try batch?.run()
        } catch {
            failure = error
            close()
        }
        return operations.indices.map { batch?.results[$0] ?? .failure(failure) }
    }

    func close() {
        session?.close()
        session = nil
    }

    private func connect(_ watcher: BatchWatcher) throws(RemoteError) -> SFTPSession {
        if let session { return session }
        let channel = try SSHChannel(settings, wasReachable: hasEverLoggedIn)
        let session = try SFTPSession(channel, isCancelled: watcher.isCancelled)
        self.session = session
        hasEverLoggedIn = true
        return session
    }
}
