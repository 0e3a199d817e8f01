import Support

/// Carries out a plan on a locked host: stage, write the journal, switch, delete, record.
struct JournaledChange {
    let session: RemoteSession
    let state: RecoveredState
    let plan: DeployPlan
    let survey: ObstacleSurvey
    let next: DeployRecord
    /// Names the copies of the files that this change saves. A new deploy's own id.
    let id: String

    /// Takes the content of the uploads from `history`. Gives the record that the host ends with.
    func apply(history: DeployHistory, report: @escaping @Sendable (DeployEvent) -> Void) throws -> DeployRecord {
        let needsRecord = !plan.isEmpty || state.record.isPartial || next.id != state.record.id
        var next = next
        let files = plan.uploads.map {
            Staging.File(name: $0.path, local: history.content(of: $0.entry), remote: $0.staged, size: $0.size)
        }
        try session.removeFiles(Set(state.leftovers).subtracting(files.map(\.remote)).sorted())
        guard needsRecord else {
            try Staging(session: session).send(try missingAccessRules())
            return state.record
        }
        if !survey.filesToSave.isEmpty {
            try saveForeignFiles(in: history.replacedFiles(of: id))
            for path in survey.foreignFiles where next.id == id && next.replaced[path] == nil {
                let copy = history.replacedFiles(of: id) / path
                let entry = DeployRecord.Entry(
                    hash: try ContentHash(ofFile: copy), size: FileStamp(of: copy)?.size ?? 0)
                next.replaced[path] = .init(deploy: id, entry: entry)
            }
            let message = "saved files that apus did not write, before replacing them: \(survey.filesToSave.summary)"
            report(.remark(.notice(message, help: "the copies are in \(history.replacedFiles(of: id))")))
        }
        let journalSize = try stage(files, and: next) { report(.uploading($0)) }
        report(.switching)
        try moveRecord(from: HostLayout.stagedRecord, to: HostLayout.journal, size: journalSize)
        try switchFiles()
        try moveRecord(from: HostLayout.journal, to: HostLayout.record, size: journalSize)
        return next
    }

    private func missingAccessRules() throws -> [Staging.File] {
        let rules = Bytes(HostLayout.denyAll.utf8)
        let path = HostLayout.accessRules
        guard !state.hasAccessRules else { return [] }
        return [
            Staging.File(name: path, local: try session.scratchFile(holding: rules), remote: path, size: rules.count)
        ]
    }

    private func saveForeignFiles(in folder: String) throws {
        let paths = survey.filesToSave
        let results = try session.run(paths.map { .download($0, to: folder / $0) })
        for (path, (result, item)) in zip(paths, zip(results, try session.inspect(paths)))
        where result.refusal != nil || item != FileStamp(of: folder / path).map({ .file(size: $0.size) }) {
            throw Diagnostic.error(
                "cannot save a copy of the host's \(path): \(result.refusal ?? "it arrived with the wrong size")",
                help: "apus did not write it and will not replace it unsaved; move it away, or ignore it")
        }
    }

    /// Uploads the files and the next record, and gives the size of that.
    private func stage(
        _ files: [Staging.File], and next: DeployRecord, progress: @escaping @Sendable (UploadProgress) -> Void
    ) throws -> Int {
        let json = try next.json()
        let record = Staging.File(
            name: HostLayout.record, local: try session.scratchFile(holding: json), remote: HostLayout.stagedRecord,
            size: json.count)
        if !state.hasStagingFolder { try session.makeFolders([HostLayout.staging]) }
        let staging = Staging(session: session, progress: progress)
        do {
            let unsent = try staging.unsent(of: files, leftovers: Set(state.leftovers))
            try staging.send(try missingAccessRules() + [record] + unsent)
        } catch let rejection as Staging.Rejection {
            // A full disk also stops the account's mail and scripts, so give the space back.
            _ = try? session.run(([record] + files).map { .removeFile($0.remote) })
            throw Diagnostic.error(rejection.description, help: "the site is unchanged; check the host's disk quota")
        } catch let error where session.hasLostConnection {
            removePartialUploads(among: files)
            throw error
        }
        return json.count
    }

    /// Some hosts hang up at their quota. If this one still answers, it gets back the space that is of no use.
    private func removePartialUploads(among files: [Staging.File]) {
        let deadline = ContinuousClock.now + .seconds(5)
        let watcher = BatchWatcher(isCancelled: { ContinuousClock.now > deadline })
        let found = session.remote.perform(files.map { .inspect($0.remote) }, watcher: watcher)
        let partial = zip(files, found).filter { file, result in
            if case .success(.item(.file(let size))) = result { size != file.size } else { false }
        }
        _ = session.remote.perform(partial.map { .removeFile($0.0.remote) }, watcher: watcher)
    }

    private func switchFiles() throws {
        // A full disk may refuse a folder, so as many as can be are made before anything is deleted.
        let leaving = Set(plan.filesInTheWay)
        let waiting = survey.missingFolders.filter { ($0.ancestors + [$0]).contains(where: leaving.contains) }
        try session.makeFolders(Array(survey.missingFolders.subtracting(waiting)))
        try session.removeFiles(plan.filesInTheWay)
        try session.removeFolders(plan.foldersInTheWay)
        try session.makeFolders(Array(waiting))
        for wave in [plan.uploads.filter { !$0.refersToOthers }, plan.uploads.filter(\.refersToOthers)] {
            try session.replace(
                wave.map { upload in
                    let staged = upload.staged
                    return .init(
                        source: staged, destination: upload.path, aside: HostLayout.aside(for: staged),
                        size: upload.size)
                })
        }
        try session.removeFiles(Set(plan.deletions).subtracting(plan.filesInTheWay).sorted())
        try session.removeFoldersIfEmpty(plan.emptiedFolders)
    }

    private func moveRecord(from source: RelativePath, to destination: RelativePath, size: Int) throws {
        try session.replace([.init(source: source, destination: destination, aside: HostLayout.recordAside, size: size)]
        )
    }
}
