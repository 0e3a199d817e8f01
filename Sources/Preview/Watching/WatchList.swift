import Foundation
import Support

/// The files and folders whose changes matter.
struct WatchList: Sendable {
    /// What matters in one folder.
    enum Interest {
        case everything
        case name(String)
    }

    private var entries: [String] = []
    private var trees: [String] = []
    private var excluded: [String] = []
    private let linkBoundary: String

    /// Each input may be a link to anywhere, and need not exist yet. A link further down is followed only if it leads
    /// into one of them or into `linkBoundary`.
    init(_ inputs: some Sequence<Input>, followingLinksWithin linkBoundary: String) {
        self.linkBoundary = Files.resolve(linkBoundary)
        for input in inputs {
            switch input {
            case .entry(let path): entries.append(path)
            case .tree(let path, let exception):
                trees.append(path)
                excluded.append(Files.resolve(exception))
            }
        }
    }

    /// Folders that between them hold everything that is watched, with links resolved as they stand now.
    var roots: Set<String> {
        let folders = trees.map { Files.resolve($0) } + entries.map { Files.parent(of: Files.resolve($0)) }
        return Set(folders.filter { !Files.path($0, isWithin: linkBoundary) } + [linkBoundary])
    }

    /// Whether an entry of a watched tree is output, tooling, or what an editor leaves beside a file.
    func ignores(_ name: String, in folder: String) -> Bool {
        [".git", ".apus", "node_modules"].contains(name) || isLitter(name) || excluded.contains(folder + "/" + name)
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
        for path in entries {
            Self.trace(path) { visitFolder($0, .name($1)) }
            visitFile(Files.resolve(path))
        }
        trees.forEach(approach)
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
        var folder = "/"
        var rest = path.pieces(separatedBy: "/")[...]
        var linksLeft = 40
        while let name = rest.popFirst() {
            if name != ".", name != ".." { visit(folder, name) }
            let entry = folder + "/" + name
            if linksLeft > 0, let target = try? FileManager.default.destinationOfSymbolicLink(atPath: entry) {
                linksLeft -= 1
                rest = target.pieces(separatedBy: "/") + rest
                if target.hasPrefix("/") { folder = "/" }
            } else {
                folder = Files.resolve(entry)
            }
        }
    }
}
