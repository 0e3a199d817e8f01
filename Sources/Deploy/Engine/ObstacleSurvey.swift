import Support

/// What a plan's new files will meet on the host. Changes nothing there.
struct ObstacleSurvey {
    private(set) var missingFolders: Set<RelativePath> = []
    /// Files that apus did not write and that the plan replaces.
    private(set) var foreignFiles: [RelativePath] = []
    /// Recorded files that somebody has changed, and that the plan replaces or deletes.
    private(set) var editedFiles: [RelativePath] = []

    /// Fails if something that is not ours to remove is in the way.
    init(for plan: DeployPlan, record: DeployRecord, session: RemoteSession) throws {
        let added = plan.uploads.filter(\.isNew).map(\.path)
        let knownFolders = Set(record.files.keys.flatMap(\.ancestors))
        for level in Array(Set(added.flatMap(\.ancestors)).subtracting(knownFolders)).byDepth {
            missingFolders.formUnion(level.filter { isInMissingFolder($0) || record.files[$0] != nil })
            let unknown = level.filter { !missingFolders.contains($0) }
            for (folder, item) in zip(unknown, try session.inspect(unknown)) {
                if item.isFile { throw Self.obstacle(folder, "is a file, and the site needs a folder there") }
                if item == .missing { missingFolders.insert(folder) }
            }
        }
        let ours = Set(plan.filesInTheWay + plan.foldersInTheWay)
        var unknown = added.filter { !isInMissingFolder($0) && !ours.contains($0) }
        let leaving = Set(plan.filesInTheWay.map(\.folded))
        if unknown.contains(where: { leaving.contains($0.folded) }), try session.ignoresCase() {
            unknown.removeAll { leaving.contains($0.folded) }
        }
        let repaired = plan.uploads.map(\.path).filter(record.damaged.contains)
        unknown += repaired + plan.deletions.filter(record.damaged.contains)
        for (path, item) in zip(unknown, try session.inspect(unknown)) {
            if item == .folder, !plan.deletions.contains(path) {
                throw Self.obstacle(path, "is a folder, and the site needs a file there")
            }
            guard item.isFile else { continue }
            if record.damaged.contains(path) { editedFiles.append(path) } else { foreignFiles.append(path) }
        }
        for (folder, item) in zip(plan.foldersInTheWay, try session.inspect(plan.foldersInTheWay)) where item == .folder
        {
            if let other = try session.list(folder).first(where: { !ours.contains($0) }) {
                throw Self.obstacle(other, "is in a folder that the site replaces with a file")
            }
        }
    }

    var filesToSave: [RelativePath] { (foreignFiles + editedFiles).sorted() }

    private func isInMissingFolder(_ path: RelativePath) -> Bool { path.parent.map(missingFolders.contains) ?? false }

    private static func obstacle(_ path: RelativePath, _ problem: String) -> Diagnostic {
        .error("\(path) on the host \(problem)", help: "apus did not write it and will not remove it; move it away")
    }
}
