import Support

/// What the Liquid of all of a site's documents shares.
final class LiquidContext {
    let findings: JekyllFindings = JekyllFindings()
    var site: LiquidValue = .nothing
    /// Addresses by the name that `post_url` takes, and by the path that `link` takes.
    var postAddresses: [String: String] = [:]
    var fileAddresses: [String: String] = [:]
    var includesFolder: String = "_includes/"
    /// By the include's path; nil for one that cannot be a tag.
    var templates: [String: IncludeTemplate?] = [:]
    private let read: (String) -> SourceFile?
    private var parsed: [String: [LiquidNode]] = [:]

    /// `read` gives a file of the old site by its path.
    init(read: @escaping (String) -> SourceFile?) { self.read = read }

    func nodes(ofFile path: String) -> [LiquidNode]? {
        if parsed[path] == nil { parsed[path] = read(path).map { LiquidParser.parse($0) } }
        return parsed[path]
    }

    /// A short piece of a layout or feed, worked out for one post.
    func text(of liquid: String, for post: LiquidValue, named name: String = "page") -> String {
        let renderer = LiquidRenderer(self, page: post, isHTML: true)
        renderer.variables[name] = post
        return renderer.render(LiquidParser.parse(SourceFile(path: "", text: liquid))).trimmed
    }
}
