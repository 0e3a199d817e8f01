import Support

/// Where an address leads, by the rules that static hosts share.
enum Destination: Equatable {
    case output(RelativePath)
    /// A percent-encoded path.
    case redirect(String)
    case nowhere

    /// `address` is the path of a request, and `root` the site's own; both are percent-encoded.
    init(of address: String, root: String, contains: (RelativePath) -> Bool) {
        let decoded = address.percentDecoded
        let segments = decoded.pieces(separatedBy: "/")
        let rootSegments = root.percentDecoded.pieces(separatedBy: "/")
        let isFolder = decoded.utf8.last == 0x2F
        guard segments.starts(with: rootSegments), isFolder || segments.count > rootSegments.count else {
            self = segments.isEmpty || segments == rootSegments ? .redirect(root) : .nowhere
            return
        }
        let below = segments.dropFirst(rootSegments.count).joined(separator: "/")
        func find(_ endings: String...) -> RelativePath? {
            endings.flatMap { [below + $0, below.composed + $0] }.compactMap(RelativePath.init).first(where: contains)
        }
        let index = below.isEmpty ? find("index.html", "index.htm") : find("/index.html", "/index.htm")
        if let path = isFolder ? index : find("", ".html") {
            self = .output(path)
        } else {
            self = index?.parent.map { .redirect(root + $0.string.percentEncodedPath + "/") } ?? .nowhere
        }
    }
}
