import Support

/// Hashes the files of an output folder, reading only those whose stamps changed since the last time.
struct OutputIndex {
    private struct Known: Sendable, Equatable {
        var stamp: String
        var hash: ContentHash
    }

    private static let header = "apus output index 1"
    /// Where the stamps are remembered. Losing this file costs only time.
    let cacheFile: String
    var hash: @Sendable (String) throws -> ContentHash = { try ContentHash(ofFile: $0) }

    func scan(_ folder: String, ignoring ignored: IgnoreRules) throws -> [RelativePath: DeployRecord.Entry] {
        let startTime = FileStamp.now
        let paths = try Files.walk(folder) { HostLayout.isPrivate($0) || ignored.coversOnDisk($0) }.map(\.path)
        let cached = load()
        let scanned = Parallel.map(paths.count) { index in
            Result { () throws -> (stamp: FileStamp, known: Known) in
                let path = paths[index]
                guard let stamp = FileStamp(of: folder / path), stamp.kind == .file else {
                    throw Diagnostic.error(
                        "\(folder / path) is neither a file nor a link to one",
                        help: "remove it, or list it under the target's ignore")
                }
                let text = "\(stamp.size) \(stamp.modified) \(stamp.changed) \(stamp.inode)"
                if let known = cached[path], known.stamp == text { return (stamp, known) }
                return (stamp, Known(stamp: text, hash: try hash(folder / path)))
            }
        }
        var files: [RelativePath: DeployRecord.Entry] = [:]
        var settled: [RelativePath: Known] = [:]
        for (path, result) in zip(paths, scanned) {
            let file = try result.get()
            files[path] = DeployRecord.Entry(hash: file.known.hash, size: file.stamp.size)
            if file.stamp.isSettled(at: startTime) { settled[path] = file.known }
        }
        if settled != cached { save(settled) }
        return files
    }

    /// The header, then a path, a stamp and a hash for each file, and last the hash of all that, separated by NUL.
    private func load() -> [RelativePath: Known] {
        let bytes = (try? Files.read(cacheFile)) ?? []
        let fields = String(utf8: bytes).pieces(separatedBy: "\0")
        guard fields.first == Self.header, fields.last == ContentHash(of: Bytes(bytes.dropLast(33))).hex else {
            return [:]
        }
        var known: [RelativePath: Known] = [:]
        for start in stride(from: 1, to: fields.count - 2, by: 3) {
            guard let path = RelativePath(fields[start]), let hash = ContentHash(hex: fields[start + 2]) else {
                continue
            }
            known[path] = Known(stamp: fields[start + 1], hash: hash)
        }
        return known
    }

    private func save(_ known: [RelativePath: Known]) {
        let fields = known.sorted { $0.key < $1.key }.flatMap { [$0.string, $1.stamp, $1.hash.hex] }
        let text = ([Self.header] + fields).joined(separator: "\0")
        try? Files.replace(cacheFile, with: Bytes((text + "\0" + ContentHash(of: text).hex).utf8))
    }
}
