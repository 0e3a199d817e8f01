import Content
import Support

/// Finds what is published from a source file, by that file's path below the source folder.
struct SourceIndex: Sendable {
    let documents: [RelativePath: Document]
    let files: [RelativePath: StaticFile]

    init(_ site: Site) {
        documents = Dictionary(site.documents.map { ($0.source.path, $0) }) { first, _ in first }
        files = Dictionary(site.catalog.files.map { ($0.entry.path, $0) }) { first, _ in first }
    }
}

/// Where an address in a post leads.
struct ResolvedAddress {
    enum Use {
        case link, image, embedded
    }

    /// Percent-encoded, and from the top of the host unless it is external or only a fragment.
    let address: String
    var file: StaticFile? = nil
}

extension Site {
    /// Tries `written` from the document's file, its asset folder, its page and the source root, and takes the first
    /// that the site has.
    func resolve(_ written: String, in document: Document, as use: ResolvedAddress.Use) -> ResolvedAddress {
        let typed = written.trimmed
        guard let first = typed.utf8.first, first != "#", !SiteAddress.isExternal(typed) else {
            return ResolvedAddress(address: typed)
        }
        let pathEnd = typed.utf8.firstIndex { $0 == "?" || $0 == "#" } ?? typed.endIndex
        let (encodedPath, suffix) = (String(utf8: typed.utf8[..<pathEnd]), String(utf8: typed.utf8[pathEnd...]))
        guard !encodedPath.isEmpty else { return ResolvedAddress(address: document.link + suffix) }
        // A file's name may itself hold a `#`, `?` or `%`.
        for (path, rest) in [(encodedPath.percentDecoded, suffix), (typed, "")] {
            let path = String(utf8: path.composed.utf8.map { $0 == "\\" ? 0x2F : $0 })
            if let found = find(path, from: document, isLink: use == .link) {
                return ResolvedAddress(address: found.address + rest, file: found.file)
            }
        }
        if first == "/" ? use != .link : use == .image && folder.settings.hexoConventions {
            return ResolvedAddress(address: folder.address.link(for: typed))
        }
        let base = first == "/" ? "" : document.link.withBytes { String(utf8: $0[...($0.lastIndex(of: 0x2F) ?? 0)]) }
        let joined = Self.normalized(base + encodedPath, staysInside: false) ?? ""
        return ResolvedAddress(
            address: "/" + joined + (!joined.isEmpty && Self.isFolderLike(encodedPath) ? "/" : "") + suffix)
    }

    private func find(_ path: String, from document: Document, isLink: Bool) -> ResolvedAddress? {
        let root = folder.address.root.percentDecoded
        func fromSource(_ candidate: String) -> ResolvedAddress? {
            let sourceName = "/" + (folder.sourceName) + "/"
            // The source folder's name is put in front so that `../../source/images/a.png` works as in an editor.
            guard
                let below = Self.normalized(sourceName + candidate).flatMap({ ("/" + $0).removing(prefix: sourceName) }
                ),
                let source = RelativePath(below)
            else { return nil }
            if let file = sources.files[source], routes[file.path] != nil {
                return ResolvedAddress(address: folder.address.root + file.path.string.percentEncodedPath, file: file)
            }
            return isLink ? sources.documents[source].map { ResolvedAddress(address: $0.link) } : nil
        }
        func fromOutput(_ candidate: String) -> ResolvedAddress? {
            guard let normal = Self.normalized(candidate), let route = route(serving: normal) else { return nil }
            let address =
                folder.address.root + normal.percentEncodedPath
                + (!normal.isEmpty && Self.isFolderLike(path) ? "/" : "")
            if case .file(let file) = route.target { return ResolvedAddress(address: address, file: file) }
            return isLink || route.path.fileExtension != "html" ? ResolvedAddress(address: address) : nil
        }
        if path.utf8.first == 0x2F {
            let belowRoot = root == "/" ? nil : (path + "/").hasPrefix(root) ? String(path.dropFirst(root.count)) : nil
            return belowRoot.flatMap(fromOutput) ?? fromOutput(path) ?? fromSource(path) ?? fromSource(".." + path)
        }
        let (source, page) = (document.source.path, document.path.parent?.string ?? "")
        return fromSource((source.parent?.string ?? "") + "/" + path) ?? fromSource(
            source.withoutExtension + "/" + path)
            ?? fromOutput(page + "/" + path) ?? fromSource(path)
    }

    /// The route that a web host would answer a decoded path below the site's root with.
    package func route(serving path: String) -> Route? {
        let trimmed = path.trimming { $0 == "/" }
        return [trimmed, trimmed.isEmpty ? "index.html" : trimmed + "/index.html", trimmed + ".html"].lazy
            .compactMap { RelativePath($0).flatMap { self.routes[$0] } }.first
    }

    private static func isFolderLike(_ path: String) -> Bool {
        path.utf8.last == 0x2F || [".", ".."].contains(path.pieces(separatedBy: "/").last)
    }

    /// The path without `.` and `..` segments or outer slashes. Climbing above the top fails, or else stays there.
    private static func normalized(_ path: String, staysInside: Bool = true) -> String? {
        var kept: [String] = []
        for segment in path.pieces(separatedBy: "/") where segment != "." {
            if segment != ".." { kept.append(segment) } else if kept.popLast() == nil, staysInside { return nil }
        }
        return kept.joined(separator: "/")
    }
}

extension SiteFolder {
    /// The last segment of the source folder's path.
    fileprivate var sourceName: String { RelativePath(settings.sourceDir.trimming { $0 == "/" })?.name ?? "source" }
}
