import Foundation
import Support

/// A folder on this machine or on a mounted share.
final class FolderRemote: Remote {
    private let root: String

    init(root: String) { self.root = root }

    var width: Int { 1 }

    var renamesByCopying: Bool { false }

    func expect(_ upload: RelativePath, toBecome name: RelativePath) {}

    func publish(watcher: BatchWatcher) {}

    func objection(to path: RelativePath) -> String? { nil }

    func close() {}

    func perform(_ operations: [RemoteOperation], watcher: BatchWatcher) -> [RemoteResult] {
        operations.enumerated().map { index, operation in
            guard !watcher.isCancelled() else { return .failure(.cancelled) }
            do {
                return .success(try perform(operation, watcher: watcher.narrowed(to: [index])))
            } catch {
                return .failure(error as? RemoteError ?? .refused((error as? FileError)?.reason ?? "\(error)"))
            }
        }
    }

    private func perform(_ operation: RemoteOperation, watcher: BatchWatcher) throws -> RemoteAnswer {
        switch operation {
        case .inspect(let path):
            guard let stamp = FileStamp(of: root / path) else {
                guard errno == ENOENT || errno == ENOTDIR else { throw FileError("look at", root / path) }
                return .item(.missing)
            }
            return .item(stamp.kind == .folder ? .folder : .file(size: stamp.size))
        case .list(let path): return .names(try Files.entries(in: root / path).map(\.name))
        case .listRoot: return .names(try Files.entries(in: root).map(\.name))
        case .listAboveRoot: return .names(try Files.entries(in: Files.parent(of: root)).map(\.name))
        case .checksum(let path): return .checksum(try Checksum(.sha256, ofFile: root / path))
        case .append(let local, let offset, let path):
            try upload(local, from: offset, to: root / path, watcher: watcher)
        case .listSizes: return .sizes([:])
        case .download(let path, let local):
            try copy(OpenFile(reading: root / path), to: Files.create(local), watcher: watcher) { _ in }
        case .upload(let local, let path): try upload(local, from: 0, to: root / path, watcher: watcher)
        case .rename(let old, let new): try Files.move(root / old, to: root / new)
        case .removeFile(let path): try check(unlink(root / path))
        case .makeFolder(let path): try makeFolder(root / path)
        case .removeFolder(let path): try check(rmdir(root / path))
        case .makeRoot:
            try Files.makeFolders(Files.parent(of: root))
            try makeFolder(root)
        }
        return .done
    }

    private func check(_ status: Int32) throws(FileError) {
        if status != 0 { throw FileError("change", root) }
    }

    private func makeFolder(_ path: String) throws {
        try check(mkdir(path, 0o755))
        var status = stat()
        // Undoes a strict umask. Shares without modes refuse.
        if stat(path, &status) == 0, status.st_mode & 0o755 != 0o755 { chmod(path, status.st_mode & 0o7777 | 0o755) }
    }

    private func upload(_ local: String, from offset: Int, to path: String, watcher: BatchWatcher) throws {
        let input: OpenFile
        do { input = try OpenFile(reading: local) } catch { throw RemoteError.fatal(error.description) }
        let output = offset == 0 ? try OpenFile(writing: path) : try OpenFile(appending: path)
        lseek(input.descriptor, off_t(offset), SEEK_SET)
        fchmod(output.descriptor, 0o644)
        try copy(input, to: output, watcher: watcher) { watcher.sent(0, offset + $0) }
    }

    private func copy(_ input: OpenFile, to output: OpenFile, watcher: BatchWatcher, progress: (Int) -> Void) throws {
        var total = 0
        let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 16)
        defer { buffer.deallocate() }
        while case let count = try input.read(into: UnsafeMutableRawBufferPointer(buffer)), count > 0 {
            if watcher.isCancelled() { throw RemoteError.cancelled }
            try output.write(ByteSpan(start: buffer.baseAddress, count: count))
            total += count
            progress(total)
        }
        try output.close()
    }
}
