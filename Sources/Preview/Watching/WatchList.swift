import Foundation
import Support

/// The files and folders whose changes matter.
package struct WatchList: Sendable, Equatable {
    /// What matters in one folder.
    enum Interest {
        case everything
        case name(String)
    }

    private let paths: [String]
    private let excluded: [String]
    private let linkBoundary: String

    /// `paths` are absolute; each may be a link to anywhere, and need not exist yet. A link further down is followed
    /// only if it leads into one of them or into `linkBoundary`.
    package init(_ paths: [String], excluding excluded: [String] = [], followingLinksWithin linkBoundary: String) {
        self.paths = paths
        self.excluded = excluded.map { Files.resolve($0) }
        self.linkBoundary = Files.resolve(linkBoundary)
    }

    /// Whether an entry of a watched tree is output, tooling, or what an editor leaves beside a file.
    func ignores(_ name: String, in folder: String) -> Bool {
        [".git", ".apus", "node_modules", ".DS_Store"].contains(name) || name.utf8.last == 0x7E
            || name.utf8.first == 0x2E && (name.hasPrefix(".#") || name.dropLast().hasSuffix(".sw"))
            || name.utf8.first == 0x23 && name.utf8.last == 0x23
            || excluded.contains(folder + "/" + name)
    }

    /// Names each folder before listing it, so that a watch set by `visitFolder` misses no file. The folders above
    /// each path are named too, since making or replacing one of them changes what the path means.
    func survey(visitFolder: (String, Interest) -> Void, visitFile: (String) -> Void = { _ in }) {
        var pending: [String] = []
        func approach(_ path: String) {
            Self.trace(path) { visitFolder($0, .name($1)) }
            let target = Files.resolve(path)
            if Files.isFolder(target) { pending.append(target) } else { visitFile(target) }
        }
        paths.forEach(approach)
        let reachable = [linkBoundary] + pending
        var listed = Set<Bytes>()
        while let folder = pending.popLast() {
            guard listed.insert(Bytes(folder.utf8)).inserted else { continue }
            visitFolder(folder, .everything)
            for entry in (try? Files.entries(in: folder)) ?? [] where !ignores(entry.name, in: folder) {
                let path = folder + "/" + entry.name
                if entry.kind == .folder { pending.append(path) } else { visitFile(path) }
                guard entry.kind == .link else { continue }
                let target = Files.resolve(path)
                let leadsInto = { Files.path(target, isWithin: $0) }
                if reachable.contains(where: leadsInto), !excluded.contains(where: leadsInto),
                    !Files.path(folder, isWithin: target)
                {
                    approach(path)
                }
            }
        }
    }

    /// Names each folder and entry that the system passes on its way to `path`, even by a link that leads nowhere yet.
    private static func trace(_ path: String, visit: (_ folder: String, _ name: String) -> Void) {
        var (folder, rest, linksLeft) = ("/", path.pieces(separatedBy: "/")[...], 40)
        while let name = rest.popFirst() {
            if name != ".", name != ".." { visit(folder, name) }
            let entry = folder + "/" + name
            if linksLeft > 0, let target = try? FileManager.default.destinationOfSymbolicLink(atPath: entry) {
                linksLeft -= 1
                rest = target.pieces(separatedBy: "/") + rest
                if target.utf8.first == 0x2F { folder = "/" }
            } else {
                folder = Files.resolve(entry)
            }
        }
    }
}
