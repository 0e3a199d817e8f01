import Support

/// A file of the site.
package struct SourceEntry: Sendable {
    /// Below the folder that was scanned, in composed Unicode.
    package let path: RelativePath
    package let diskPath: String
    /// What diagnostics call it.
    package let name: String
    package let stamp: FileStamp
    /// When the stamp was taken.
    package let seenAt: Int
}

/// Lists a folder of the site without letting a link bring in anything private or from outside.
package struct FolderScan {
    package private(set) var files: [SourceEntry] = []
    package private(set) var diagnostics: [Diagnostic] = []

    private let site: SiteFolder
    private let isSkipped: (RelativePath) -> Bool
    private let trustedLinks: [RelativePath]
    private let allowedFolders: [String]
    private let privatePaths: PrivatePaths
    private let themesFolder: String
    private var found: [(path: RelativePath, diskPath: String, name: String)] = []

    /// `folder` is a path from the site's root, and may itself be a link to anywhere, as may `trustedLinks` in it.
    package init(
        _ folder: String, of site: SiteFolder, trustedLinks: [RelativePath] = [],
        skipping isSkipped: @escaping (RelativePath) -> Bool = { _ in false }
    ) {
        let top = Files.resolve(folder, from: site.root)
        (self.site, self.isSkipped, self.trustedLinks) = (site, isSkipped, trustedLinks)
        allowedFolders = [site.root, top] + trustedLinks.map { Files.resolve(top / $0) }
        (privatePaths, themesFolder) = (PrivatePaths(of: site), site.root + "/themes")
        guard Files.isFolder(top) else { return }
        let shown = folder.pieces(separatedBy: "/").filter { $0 != "." }.map { $0 + "/" }.joined()
        list(top, prefix: "", shown: shown, isInsideLink: false)
        let (found, now) = (found, FileStamp.now)
        files = Parallel.map(found.count) { index in
            let (path, diskPath, name) = found[index]
            return FileStamp(of: diskPath).map {
                SourceEntry(path: path, diskPath: diskPath, name: name, stamp: $0, seenAt: now)
            }
        }.compactMap { $0 }
    }

    private mutating func list(_ folder: String, prefix: String, shown: String, isInsideLink: Bool) {
        let entries: [Files.Entry]
        do { entries = try Files.entries(in: folder) } catch {
            return diagnostics.append(.error(error.description, help: "make it readable, with a name in UTF-8"))
        }
        for entry in entries where !Self.isNeverPublished(entry.name) {
            guard let path = RelativePath(prefix + entry.name.composed), !isSkipped(path) else { continue }
            var (diskPath, kind, isLinked) = (folder + "/" + entry.name, entry.kind, isInsideLink)
            if kind == .link {
                diskPath = Files.resolve(diskPath)
                kind = FileStamp(of: diskPath)?.kind ?? .other
                isLinked = !trustedLinks.contains(path)
                if isLinked,
                    let reason = refusal(ofLinkTo: diskPath, kind: kind, from: folder, isInsideLink: isInsideLink)
                {
                    diagnostics.append(.skippedLink(at: shown + entry.name, because: reason))
                    continue
                }
            } else if privatePaths.contains(diskPath) || diskPath == themesFolder, !trustedLinks.contains(path) {
                continue
            }
            if kind == .file { found.append((path, diskPath, shown + entry.name)) }
            if kind == .folder, !(isLinked && isPrivate(diskPath)) {
                list(diskPath, prefix: path.string + "/", shown: shown + entry.name + "/", isInsideLink: isLinked)
            }
        }
    }

    private func refusal(ofLinkTo target: String, kind: FileStamp.Kind, from folder: String, isInsideLink: Bool)
        -> String?
    {
        guard kind != .other else { return "leads nowhere" }
        guard allowedFolders.contains(where: { Files.path(target, isWithin: $0) }) else {
            return "leads outside the site"
        }
        guard !isPrivate(target) else { return "leads to settings, drafts or other private files" }
        let mayLoop =
            isInsideLink || Files.path(folder, isWithin: target) || Files.path(site.sourceFolder, isWithin: target)
        return kind == .folder && mayLoop ? "could loop" : nil
    }

    private func isPrivate(_ target: String) -> Bool {
        let below = allowedFolders.compactMap { target.removing(prefix: $0 + "/") }.min { $0.count < $1.count } ?? ""
        return privatePaths.covers(target) || below.pieces(separatedBy: "/").contains { $0.hasPrefix(".") }
    }

    /// Version control, secrets and what editors and file managers leave behind, whatever `include` says.
    private static func isNeverPublished(_ name: String) -> Bool {
        guard name.utf8.first == 0x2E else {
            return name.utf8.last == 0x7E || name.utf8.last == 0x25 || name == "Thumbs.db" || name == "desktop.ini"
                || name.utf8.first == 0x23 && name.utf8.last == 0x23
        }
        return [".git", ".apus", ".env", ".DS_Store"].contains(name) || name.hasPrefix(".env.") || name.hasPrefix(".#")
            || name.hasPrefix("._") || name.hasSuffix(".swp")
    }
}

extension Diagnostic {
    static func skippedLink(at path: String, because reason: String) -> Diagnostic {
        .warning("skipped: this link \(reason)", path: path, help: "copy what it points at to here")
    }
}
