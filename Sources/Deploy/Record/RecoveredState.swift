import Support

/// What is on a host, taking into account a deploy that was interrupted.
///
/// Every file is staged before the journal appears, and leaves the staging folder only by going live. So with a
/// journal, the staging folder tells exactly which files were switched.
struct RecoveredState {
    /// True of the live files, once `repair` has run.
    private(set) var record: DeployRecord = DeployRecord()
    /// Files in the staging folder, whole or not.
    private(set) var leftovers: [RelativePath] = []
    private(set) var hasAccessRules: Bool = false
    private(set) var hasStagingFolder: Bool = false
    private(set) var wasInterrupted: Bool = false
    private var hasSpareRecord = false
    /// Files that were moved aside and never replaced.
    private var stranded: [RemoteSession.Move] = []

    /// Changes nothing on the host. `listing` is what its `.apus` holds. `asksAboutCase` saves a later round trip.
    init(of session: RemoteSession, listing: [RelativePath], asksAboutCase: Bool = false) throws {
        let recordCopy = try session.scratchFile()
        let questions = [HostLayout.accessRules] + (asksAboutCase ? [HostLayout.folderInCapitals] : [])
        let results = try Self.download(HostLayout.record, to: recordCopy, alsoInspecting: questions, from: session)
        if asksAboutCase { session.knownToIgnoreCase = results[2] == .success(.item(.folder)) }
        hasAccessRules = results[1] == .success(.item(.file(size: HostLayout.denyAll.utf8.count)))
        if results[0].refusal == nil || listing.contains(HostLayout.record) {
            record = try Self.record(HostLayout.record, downloadedTo: recordCopy, result: results[0])
            hasSpareRecord = listing.contains(HostLayout.recordAside)
        } else if listing.contains(HostLayout.recordAside) {
            record = try Self.record(HostLayout.recordAside, from: session)
            let size = try record.json().count
            stranded = [Self.moveBack(HostLayout.recordAside, to: HostLayout.record, size: size)]
        }
        hasStagingFolder = listing.contains(HostLayout.staging)
        if hasStagingFolder { leftovers = try session.list(HostLayout.staging) }
        if listing.contains(HostLayout.journal) {
            try account(for: try Self.record(HostLayout.journal, from: session), session: session)
        }
        let paths = record.folders.union(record.files.keys).sorted()
        if let path = paths.first(where: { session.remote.objection(to: $0) != nil }) {
            throw Diagnostic.error(
                "the host's record lists \(path.string.debugDescription), which this kind of target cannot handle",
                help: "delete that file with the kind of target that deployed it")
        }
    }

    /// Puts stranded files back, and brings the host's record up to date. Safe to interrupt.
    func repair(_ session: RemoteSession) throws {
        try session.replace(stranded)
        if hasSpareRecord { try session.removeFiles([HostLayout.recordAside]) }
        guard wasInterrupted else { return }
        try write(record, to: session)
        try session.removeFiles([HostLayout.journal])
    }

    /// Replaces the host's record, and no other file.
    func write(_ record: DeployRecord, to session: RemoteSession) throws {
        if !hasStagingFolder { try session.makeFolders([HostLayout.staging]) }
        let json = try record.json()
        let file = Staging.File(
            name: HostLayout.record, local: try session.scratchFile(holding: json), remote: HostLayout.stagedRecord,
            size: json.count)
        try Staging(session: session).send([file])
        try session.replace([
            .init(source: file.remote, destination: HostLayout.record, aside: HostLayout.recordAside, size: file.size)
        ])
    }

    private mutating func account(for journal: DeployRecord, session: RemoteSession) throws {
        wasInterrupted = true
        let plan = DeployPlan(
            from: record, to: journal.files.merging(journal.restored) { $1 }, leaving: journal.damaged)
        let places = plan.uploads.flatMap { [$0.path, $0.staged, HostLayout.aside(for: $0.staged)] }
        let folders = record.folders.symmetricDifference(journal.folders).sorted()
        let paths = Array(Set(places + plan.deletions + folders)).sorted()
        let found = Dictionary(uniqueKeysWithValues: zip(paths, try session.inspect(paths)))
        for upload in plan.uploads {
            let aside = HostLayout.aside(for: upload.staged)
            switch (found[upload.path], found[upload.staged], found[aside]) {
            case (.file(upload.size), .file, _) where session.remote.renamesByCopying:
                record.files[upload.path] = .init(hash: nil, size: upload.size)
            case (.file, .file, _): break
            case (.file(let size), _, _):
                let isOurUpload = hasStagingFolder && size == upload.size
                record.files[upload.path] = isOurUpload ? upload.entry : .init(hash: nil, size: size)
                record.damaged.remove(upload.path)
            case (.missing, .file, .file(let size)): stranded.append(Self.moveBack(aside, to: upload.path, size: size))
            default: record.files[upload.path] = nil
            }
        }
        for path in plan.deletions where found[path]?.isFile != true { record.files[path] = nil }
        record.folders.subtract(folders)
        record.folders.formUnion(folders.filter { found[$0] == .folder })
        record.isPartial = true
        accountForOwners(after: journal)
        record.damaged.formIntersection(record.files.keys)
    }

    /// A deploy takes over the files that it has replaced, and a rollback gives them back.
    private mutating func accountForOwners(after journal: DeployRecord) {
        record.isRollingBack = journal.id != record.id && journal.id == record.previous
        if journal.id != record.id, !record.isRollingBack {
            record.replacedSince.merge(journal.replaced.filter { record.files[$0.key] != nil }) { first, _ in first }
        }
        for (path, entry) in journal.restored where record.files[path] == entry && !record.damaged.contains(path) {
            record.files[path] = nil
            record.replacedSince[path] = nil
            if record.isRollingBack { record.replaced[path] = nil }
        }
    }

    /// Stops as soon as more has arrived than a record can hold.
    private static func download(
        _ path: RelativePath, to copy: String, alsoInspecting others: [RelativePath] = [], from session: RemoteSession
    ) throws -> [RemoteResult] {
        let isOverrun: @Sendable () -> Bool = { (FileStamp(of: copy)?.size ?? 0) > DeployRecord.maximumBytes }
        let outcome = Result {
            try session.run([.download(path, to: copy)] + others.map { .inspect($0) }, isOverrun: isOverrun)
        }
        guard !isOverrun() else {
            throw Diagnostic.error(
                "\(path) on the host is over \(DeployRecord.maximumBytes >> 20) MiB, too large to be a record",
                help: "restore it, or remove the host's .apus folder to start afresh without deleting any old file")
        }
        return try outcome.get()
    }

    private static func moveBack(_ aside: RelativePath, to path: RelativePath, size: Int) -> RemoteSession.Move {
        .init(source: aside, destination: path, aside: HostLayout.aside(for: aside), size: size)
    }

    private static func record(_ path: RelativePath, from session: RemoteSession) throws -> DeployRecord {
        let copy = try session.scratchFile()
        return try record(path, downloadedTo: copy, result: try download(path, to: copy, from: session)[0])
    }

    private static func record(_ path: RelativePath, downloadedTo copy: String, result: RemoteResult) throws
        -> DeployRecord
    {
        if let reason = result.refusal { throw Diagnostic.refusal(to: "send its record \(path)", reason) }
        return try DeployRecord(json: try Files.read(copy), name: "\(path) on the host")
    }
}
