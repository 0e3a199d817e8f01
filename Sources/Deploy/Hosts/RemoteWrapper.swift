import Support

/// A remote that changes how another performs its operations, and passes all else on.
protocol RemoteWrapper: Remote {
    var wrapped: any Remote { get }
}

extension RemoteWrapper {
    var width: Int { wrapped.width }

    var renamesByCopying: Bool { wrapped.renamesByCopying }

    func objection(to path: RelativePath) -> String? { wrapped.objection(to: path) }

    func expect(_ upload: RelativePath, toBecome name: RelativePath) { wrapped.expect(upload, toBecome: name) }

    func publish(watcher: BatchWatcher) throws(Diagnostic) { try wrapped.publish(watcher: watcher) }

    func close() { wrapped.close() }
}
