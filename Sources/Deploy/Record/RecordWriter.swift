import Support

/// Replaces a host's record, and no other file, such that an interruption leaves one that can be read.
struct RecordWriter {
    let session: RemoteSession

    /// Where nothing can be renamed, a whole copy lies beside the record while that is written.
    func write(_ record: DeployRecord) throws {
        guard session.writesInPlace else { return try replace(with: record) }
        try send(record, to: HostLayout.recordCopy)
        try restoreFromCopy(record)
    }

    /// `record` is what the copy holds.
    func restoreFromCopy(_ record: DeployRecord) throws {
        if session.writesInPlace { try send(record, to: HostLayout.record) } else { try replace(with: record) }
        try session.removeFiles([HostLayout.recordCopy])
    }

    private func replace(with record: DeployRecord) throws {
        try session.makeFolders([HostLayout.staging])
        let size = try send(record, to: HostLayout.stagedRecord)
        try move(HostLayout.stagedRecord, to: HostLayout.record, size: size)
    }

    func move(_ source: RelativePath, to destination: RelativePath, size: Int) throws {
        let move = RemoteSession.Move(
            source: source, destination: destination, aside: HostLayout.recordAside, size: size)
        try session.replace([move])
    }

    func file(holding record: DeployRecord, at path: RelativePath) throws -> Staging.File {
        let json = try record.json()
        return Staging.File(
            name: HostLayout.record, local: try session.scratchFile(holding: json), remote: path, size: json.count)
    }

    /// Gives its size.
    @discardableResult
    private func send(_ record: DeployRecord, to path: RelativePath) throws -> Int {
        let file = try file(holding: record, at: path)
        try Staging(session: session).send([file])
        return file.size
    }
}
