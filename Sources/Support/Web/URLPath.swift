/// The path of an address as a web host reads it: decoded, from the top, and with no empty, `.` or `..` segment.
package struct URLPath: Sendable {
    package private(set) var segments: [String] = []
    /// Whether it ends in a slash, as the top always does.
    package private(set) var isFolder: Bool = true
    /// Whether it was written with a `..`.
    package private(set) var hadParentStep: Bool = false
    /// Whether a `..` tried to go above the top, where a browser stays.
    package private(set) var triedToLeave: Bool = false

    package static let top: URLPath = URLPath(decoded: "/")

    /// `path` has no escapes, so a `#`, `?` or `%` in it is part of a name.
    package init(decoded path: String) { walk(path) }

    /// `address` is percent-encoded and names no host. Its query and fragment are left out.
    package init(encoded address: String) { self.init(decoded: Self.split(address).path.percentDecoded) }

    /// Parts an address into its path, and the query and fragment that follow.
    package static func split(_ address: String) -> (path: String, suffix: String) {
        address.withBytes { bytes in
            guard let end = bytes.firstIndex(where: { $0 == "?" || $0 == "#" }) else { return (address, "") }
            return (String(utf8: bytes[..<end]), String(utf8: bytes[end...]))
        }
    }

    /// Where a browser on this page goes for a decoded, relative `reference`.
    package func following(_ reference: String) -> URLPath {
        var path = self
        if !isFolder { path.segments.removeLast() }
        path.walk(reference)
        return path
    }

    /// The rest of the path, if it is `root` or lies below it.
    package func below(_ root: URLPath) -> URLPath? {
        guard segments.starts(with: root.segments) else { return nil }
        var path = self
        path.segments.removeFirst(root.segments.count)
        path.isFolder = isFolder || path.segments.isEmpty
        return path
    }

    /// Without a slash in front, so "" for the top.
    package var decoded: String { segments.joined(separator: "/") + (isFolder && !segments.isEmpty ? "/" : "") }

    /// The file of exactly this name, or for a folder its `index.html`.
    package var file: RelativePath? { RelativePath(isFolder ? decoded + "index.html" : decoded) }

    private mutating func walk(_ path: String) {
        let steps = path.pieces(separatedBy: "/")
        for step in steps where step != "." {
            if step == ".." {
                hadParentStep = true
                if segments.popLast() == nil { triedToLeave = true }
            } else {
                segments.append(step)
            }
        }
        let endsInName = path.utf8.last != UInt8(ascii: "/") && ![".", "..", nil].contains(steps.last)
        isFolder = !endsInName
    }
}
