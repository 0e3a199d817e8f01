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

        var refersToOthers: Bool {
            path.isPage || ["xml", "json"].contains(path.fileExtension) || path.name == ".htaccess"
        }
    }

    package private(set) var uploads: [Upload]
    package let deletions: [RelativePath]
    package private(set) var unchangedCount: Int
    /// The deletions that cannot wait for the end, because a new file or folder takes their name.
    let filesInTheWay: [RelativePath]
    /// Folders whose name, or whose parent's name, a new file takes.
    let foldersInTheWay: [RelativePath]
    /// Folders that apus made and no longer needs.
    let emptiedFolders: [RelativePath]

    /// Damaged files are sent again, but for those that `goal` still calls so.
    init(from record: DeployRecord, toward goal: DeployRecord) {
        let wanted = goal.files.merging(goal.restored) { $1 }
        let repairs = record.damaged.subtracting(goal.damaged)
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

    /// The uploads that a file which is already in place can stand in for: those that no deletion takes along.
    var adoptableEntries: [RelativePath: DeployRecord.Entry] {
        let deletedNames = Set(deletions.map(\.folded))
        let standing = uploads.filter { !deletedNames.contains($0.path.folded) }
        return Dictionary(uniqueKeysWithValues: standing.map { ($0.path, $0.entry) })
    }

    mutating func leaveOut(adopted: Set<RelativePath>) {
        uploads.removeAll { adopted.contains($0.path) }
        unchangedCount += adopted.count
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
