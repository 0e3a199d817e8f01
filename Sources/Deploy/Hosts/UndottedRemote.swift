import Support

/// Keeps `.apus` under another name on a host that forbids names with a leading dot. Callers go on saying `.apus`.
final class UndottedRemote: RemoteWrapper {
    let wrapped: any Remote
    var isInUse: Bool = false

    init(_ remote: any Remote) { wrapped = remote }

    func expect(_ upload: RelativePath, toBecome name: RelativePath) {
        wrapped.expect(onHost(upload), toBecome: onHost(name))
    }

    func perform(_ operations: [RemoteOperation], watcher: BatchWatcher) -> [RemoteResult] {
        wrapped.perform(isInUse ? operations.map { $0.mappingPaths(onHost) } : operations, watcher: watcher)
    }

    private func onHost(_ path: RelativePath) -> RelativePath {
        guard isInUse else { return path }
        if path == HostLayout.folder { return HostLayout.undottedFolder }
        if path == HostLayout.folderInCapitals { return HostLayout.undottedFolderInCapitals }
        return path.relative(to: HostLayout.folder).map(HostLayout.undottedFolder.appending) ?? path
    }
}

extension RemoteOperation {
    func mappingPaths(_ change: (RelativePath) -> RelativePath) -> RemoteOperation {
        switch self {
        case .listRoot, .listAboveRoot, .makeRoot: self
        case .inspect(let path): .inspect(change(path))
        case .list(let path): .list(change(path))
        case .listSizes(let path): .listSizes(change(path))
        case .checksum(let path): .checksum(change(path))
        case .download(let path, let local): .download(change(path), to: local)
        case .upload(let local, let path): .upload(from: local, to: change(path))
        case .append(let local, let offset, let path): .append(from: local, offset: offset, to: change(path))
        case .rename(let old, let new): .rename(change(old), to: change(new))
        case .removeFile(let path): .removeFile(change(path))
        case .makeFolder(let path): .makeFolder(change(path))
        case .removeFolder(let path): .removeFolder(change(path))
        }
    }
}
