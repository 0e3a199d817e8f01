import Support

/// This machine's copies of what a host held that apus had not written. They are never pruned.
///
///     HASH/PATH   each content once, under the path at which it was first met
///     list.txt    a line for each path and content: the path, a tab, and where the copy is
///     ID/PATH     the copies that version 1 of the history made, by deploy
struct SavedCopies {
    let folder: String

    func save(_ file: String, as path: RelativePath, holding entry: DeployRecord.Entry) throws {
        let home = entry.hash?.hex ?? ""
        let earlier = try Files.isFolder("\(folder)/\(home)") ? Files.walk("\(folder)/\(home)").first?.path : nil
        let name = home / (earlier ?? path)
        if (try? ContentHash(ofFile: "\(folder)/\(name)")) != entry.hash {
            _ = try Files.copy(file, to: folder + "/incoming")
            try Files.makeFolders(Files.parent(of: "\(folder)/\(name)"))
            try Files.move(folder + "/incoming", to: "\(folder)/\(name)")
        } else if earlier == path {
            return
        }
        let list = folder + "/list.txt"
        let output = Files.exists(list) ? try OpenFile(appending: list) : try Files.create(list)
        try "\(path.string.printable)\t\(name.printable)\n".withBytes { try output.write($0) }
    }

    /// Where the copy is, if this machine has it.
    func file(of saved: DeployRecord.SavedFile, at path: RelativePath) -> String? {
        let home = "\(folder)/\(saved.deploy)"
        if Files.isFile(home / path) { return home / path }
        guard saved.deploy == saved.entry.hash?.hex else { return nil }
        return (try? Files.walk(home))?.first.map { home / $0.path }
    }
}
