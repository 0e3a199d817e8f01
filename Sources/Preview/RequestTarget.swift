import Support

/// What the preview does with the path of a request.
enum RequestTarget: Equatable {
    case output(RelativePath)
    /// A percent-encoded path.
    case redirect(String)
    case nowhere

    /// `address` is the path of a request, and `root` the site's own; both are percent-encoded.
    init(of address: String, root: String, contains: (RelativePath) -> Bool) {
        let asked = URLPath(encoded: address)
        // A browser takes `..` out before it asks.
        guard !asked.hadParentStep else {
            self = .nowhere
            return
        }
        guard let path = asked.below(URLPath(encoded: root)), asked.isFolder || !path.segments.isEmpty else {
            let meansHome = asked.segments.isEmpty || asked.segments == URLPath(encoded: root).segments
            self = meansHome ? .redirect(root) : .nowhere
            return
        }
        var destination = Destination(of: path, contains: contains)
        // A name that is typed or pasted on a Mac may be decomposed.
        if destination == .nowhere {
            destination = Destination(of: URLPath(decoded: path.decoded.composed), contains: contains)
        }
        switch destination {
        case .file(let file): self = .output(file)
        case .folderPage(let page): self = .redirect(root + (page.parent?.string ?? "").percentEncodedPath + "/")
        case .nowhere: self = .nowhere
        }
    }
}
