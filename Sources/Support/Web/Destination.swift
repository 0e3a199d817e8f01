/// What a static web host answers a path with. Links in posts, `apus check` and the preview all go by this.
package enum Destination: Equatable, Sendable {
    case file(RelativePath)
    /// The path lacks the slash of a folder, so the host sends the browser on to this page.
    case folderPage(RelativePath)
    case nowhere

    /// `path` starts from the site's root, and `contains` says which files the site has.
    package init(of path: URLPath, contains: (RelativePath) -> Bool) {
        let name = path.decoded
        func find(_ endings: [String]) -> RelativePath? {
            for ending in endings {
                if let file = RelativePath(name + ending), contains(file) { return file }
            }
            return nil
        }
        if let file = find(path.isFolder ? ["index.html", "index.htm"] : ["", ".html"]) {
            self = .file(file)
        } else if !path.isFolder, let page = find(["/index.html", "/index.htm"]) {
            self = .folderPage(page)
        } else {
            self = .nowhere
        }
    }

    /// The file that the reader gets in the end.
    package var file: RelativePath? {
        switch self {
        case .file(let path), .folderPage(let path): path
        case .nowhere: nil
        }
    }
}
