import Support

/// Carries on a large upload from where it was cut.
///
/// Nothing proves that the host kept the right bytes, so callers compare the content of each file in `resumed`.
final class ResumingRemote: RemoteWrapper {
    /// A smaller file is sent again sooner than it is checked.
    static let leastBytes: Int = 1 << 20
    let wrapped: any Remote
    /// Uploads whose first part may be on the host.
    var begun: Set<RelativePath> = []
    var resumed: Set<RelativePath> = []

    init(_ remote: any Remote) { wrapped = remote }

    func perform(_ operations: [RemoteOperation], watcher: BatchWatcher) -> [RemoteResult] {
        let uploads = operations.enumerated().compactMap { Upload($1, index: $0) }
        let continued = uploads.filter { begun.contains($0.path) }
        let found = continued.isEmpty ? [] : wrapped.perform(continued.map { .inspect($0.path) }, watcher: watcher)
        if let loss = found.first(where: \.wasDisconnected) { return operations.map { _ in loss } }

        var sent = operations
        for case (let upload, .success(.item(.file(let kept)))) in zip(continued, found)
        where kept > 0 && kept <= upload.size {
            sent[upload.index] = .append(from: upload.local, offset: kept, to: upload.path)
        }
        var results = wrapped.perform(sent, watcher: watcher)

        // A host that has appended to a file before is refusing it for another reason, such as its quota.
        let unable = continued.filter {
            sent[$0.index] != operations[$0.index] && results[$0.index].refusal != nil && !resumed.contains($0.path)
        }
        .map(\.index)
        if !unable.isEmpty {
            let whole = wrapped.perform(unable.map { operations[$0] }, watcher: watcher.narrowed(to: unable))
            for (index, result) in zip(unable, whole) {
                results[index] = result
                sent[index] = operations[index]
            }
        }
        for upload in uploads {
            if sent[upload.index] != operations[upload.index] { resumed.insert(upload.path) }
            let isWorthResuming = results[upload.index].wasDisconnected && upload.size >= Self.leastBytes
            if isWorthResuming { begun.insert(upload.path) } else { begun.remove(upload.path) }
        }
        return results
    }

    private struct Upload {
        let index: Int
        let local: String
        let path: RelativePath

        init?(_ operation: RemoteOperation, index: Int) {
            guard case .upload(let local, let path) = operation else { return nil }
            self.index = index
            self.local = local
            self.path = path
        }

        var size: Int { FileStamp(of: local)?.size ?? 0 }
    }
}
