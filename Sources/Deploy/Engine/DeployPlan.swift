import Support

/// The difference between the files on a host and those that should be there. Lists are in path order.
package struct DeployPlan: Sendable {
    package struct Upload: Sendable {
        package let path: RelativePath
        /// Whether the record does not have the path yet.
        package let isNew: Bool
        let entry: DeployRecord.Entry

        package var size: Int { entry.size }
        var staged: RelativePath { HostLayout.staged(path, entry) }

        /// Pages, feeds and indexes refer to other files, so they go live after the rest.
        var refersToOthers: Bool {
            path.isPage || ["xml", "json"].contains(path.fileExtension) || path.name == ".htaccess"
        }
    }

    package let uploads: [Upload]
    package let deletions: [RelativePath]
    package let unchangedCount: Int
    /// The deletions that cannot wait for the end, because a new file or folder takes their name.
    let filesInTheWay: [RelativePath]
    /// Folders whose name, or whose parent's name, a new file takes.
    let foldersInTheWay: [RelativePath]
    /// Folders that apus made and no longer needs.
    let emptiedFolders: [RelativePath]

    /// Damaged files are sent again, but for those in `unrepaired`.
    init(
        from record: DeployRecord, to wanted: [RelativePath: DeployRecord.Entry],
        leaving unrepaired: Set<RelativePath> = []
    ) {
        let repairs = record.damaged.subtracting(unrepaired)
        deletions = record.files.keys.filter { wanted[$0] == nil }.sorted()
        // On a host that ignores case, deleting `A.html` takes `a.html` with it.
        let deletedNames = Set(deletions.map(\.folded))
        uploads = wanted.filter {
            record.files[$0] != $1 || repairs.contains($0)
                || (!deletedNames.isEmpty && deletedNames.contains($0.folded))
        }
        .map { Upload(path: $0, isNew: record.files[$0] == nil, entry: $1) }
        .sorted { $0.path < $1.path }
        unchangedCount = wanted.count - uploads.count

        let wantedFolders = Set(wanted.keys.flatMap(\.ancestors))
        let uploadedNames = Set(uploads.map(\.path.folded))
        func isUnderFile(_ path: RelativePath) -> Bool { (path.ancestors + [path]).contains { wanted[$0] != nil } }
        filesInTheWay = deletions.filter {
            wantedFolders.contains($0) || isUnderFile($0) || uploadedNames.contains($0.folded)
        }
        foldersInTheWay = record.folders.union(filesInTheWay.flatMap(\.ancestors)).filter(isUnderFile).sorted()
        emptiedFolders = record.folders.subtracting(wantedFolders).subtracting(foldersInTheWay).sorted()
    }

    /// The size of all the uploads.
    package var byteCount: Int { uploads.reduce(0) { $0 + $1.size } }
    package var isEmpty: Bool { uploads.isEmpty && deletions.isEmpty }

    /// Published pages whose addresses will stop working.
    var vanishingPages: [RelativePath] { deletions.filter(\.isPage) }
}

extension RelativePath {
    var isPage: Bool { ["html", "htm"].contains(fileExtension) }

    /// Equal for names that Windows or macOS take for the same.
    var folded: String { string.lowercased() }
}
