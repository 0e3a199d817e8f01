import Support

/// The files in an output folder.
struct OutputListing {
    private(set) var files: [RelativePath: FileStamp] = [:]
    /// When it was taken. Nil if a record of these files could not vouch for a later listing, since a folder holds none.
    private(set) var time: Int? = FileStamp.now

    /// `isSkipped` tells what is none of the output's, such as `.git`.
    init(of path: String, after record: OutputRecord?, skipping isSkipped: (RelativePath) -> Bool) throws(FileError) {
        guard Files.exists(path) else { return }
        let vouched = try Self.paths(in: path, vouchedBy: record, skipping: isSkipped)
        let found = if let vouched { vouched } else { try walk(path, skipping: isSkipped) }
        let stamps = Parallel.map(found.count) { FileStamp(of: path / found[$0], followingLinks: false) }
        files.reserveCapacity(found.count)
        for case (let file, let stamp?) in zip(found, stamps) { files[file] = stamp }
    }

    private mutating func walk(_ path: String, skipping isSkipped: (RelativePath) -> Bool) throws(FileError)
        -> [RelativePath]
    {
        var seen = 0
        let found = try Files.walk(path) { name in
            if !isSkipped(name) { seen += 1 }
            return isSkipped(name)
        }.map(\.path)
        if seen != found.count + Self.folders(holding: found).count { time = nil }
        return found
    }

    /// A folder that has not changed since the record's listing still has the names that the record gives, and need not
    /// be read. Nil if the record cannot vouch for that, or folders have come or gone.
    private static func paths(
        in path: String, vouchedBy record: OutputRecord?, skipping isSkipped: (RelativePath) -> Bool
    )
        throws(FileError) -> [RelativePath]?
    {
        guard let record, let listedAt = record.listedAt, !record.isUnfinished, !record.hasErrors else { return nil }
        var found = Array(record.entries.keys)
        let known = folders(holding: found)
        let folders: [RelativePath?] = [nil] + known
        let stamps = Parallel.map(folders.count) {
            FileStamp(of: folders[$0].map { path / $0 } ?? path, followingLinks: false)
        }
        guard stamps.allSatisfy({ $0?.kind == .folder }) else { return nil }
        for (folder, stamp) in zip(folders, stamps) where stamp?.isSettled(at: listedAt) != true {
            let prefix = folder.map { $0.string + "/" } ?? ""
            for entry in try Files.entries(in: path + "/" + prefix) {
                guard let name = RelativePath(prefix + entry.name), !isSkipped(name), !known.contains(name) else {
                    continue
                }
                guard entry.kind != .folder else { return nil }
                if record.entries[name] == nil { found.append(name) }
            }
        }
        return found
    }

    private static func folders(holding files: [RelativePath]) -> Set<RelativePath> {
        var folders = Set<RelativePath>(minimumCapacity: 2 * files.count)
        for file in files {
            var folder = file.parent
            while let next = folder, folders.insert(next).inserted { folder = next.parent }
        }
        return folders
    }
}
