import Support

/// The files of the folder that is deployed, by the names that they get on the host.
struct LocalFolder {
    let path: String
    private(set) var files: [RelativePath: DeployRecord.Entry] = [:]
    private var spared: Set<RelativePath> = []

    /// `found` goes by the names on disk.
    init(at path: String, holding found: [RelativePath: DeployRecord.Entry]) {
        self.path = path
        files = found
        for (name, entry) in found where name.relative(to: SpareName.folder) != nil {
            let published = SpareName.published(name)
            guard published != name else { continue }
            files[name] = nil
            files[published] = entry
            spared.insert(published)
        }
    }

    /// Where a file is on disk.
    subscript(file: RelativePath) -> String { path / (spared.contains(file) ? SpareName.of(file) : file) }
}

extension IgnoreRules {
    /// Whether a file or folder on disk is ignored. One under a `SpareName` goes by the name that it is published under.
    func coversOnDisk(_ name: RelativePath) -> Bool {
        let isSpare = name == SpareName.folder || name.relative(to: SpareName.folder) != nil
        guard isSpare else { return covers(name) }
        let published = SpareName.published(name)
        return published != name && covers(published)
    }
}
