import LenientCoding
import Support

/// The keys at the top of a post or page that decide where and whether it is published. Themes can read all the keys.
package struct FrontMatter: Decodable, Sendable {
    package let title: String?
    package let date: WrittenDate?
    package let updated: WrittenDate?
    private let tagNames: TagNames?
    package let categories: CategoryChains?
    package let permalink: Located<String>?
    package let abbrlink: String?
    package let slug: String?
    package let layout: String?
    package let excerpt: String?
    package let description: String?
    package let hidden: Bool?
    package let sticky: Int?
    package let aliases: [Located<String>]

    package var tags: [String] { tagNames?.names ?? [] }

    enum CodingKeys: String, CodingKey, CaseIterable {
        case title, date, permalink, abbrlink, slug, layout, excerpt, description, hidden, sticky
        case updated = "updated|lastmod"
        case tagNames = "tags|tag"
        case categories = "categories|category"
        case aliases = "aliases|alias"
    }

    static let vocabulary: Vocabulary = Vocabulary(
        keys: CodingKeys.allCases.map(\.rawValue) + [
            "published", "draft", "type", "comments", "toc", "top", "math", "mathjax", "cover", "photos", "lang", "id",
            "keywords",
        ],
        textKeys: ["title", "subtitle", "description", "excerpt", "summary", "author", "password"])
}

/// A post's categories. As in Hexo, a flat list is one chain from parent to child, but if any item is a list then each
/// item is a chain of its own.
package struct CategoryChains: NodeDecodable, Sendable {
    package let chains: [[String]]

    package init(node: Node) throws(Diagnostic) {
        let isNested = node.items.contains { if case .list = $0.content { true } else { false } }
        var chains: [[String]] = []
        for chain in isNested ? node.items.map(\.items) : [node.items] {
            let names = chain.flatMap(\.names)
            guard names.count <= 16 else {
                throw .error(
                    "categories are nested more than 16 deep", at: node.location, help: "use tags for a flat list")
            }
            chains.append(names)
        }
        try node.checkTermCount(chains.joined().count, of: "categories")
        self.chains = chains.filter { !$0.isEmpty }
    }
}

/// A post's tags. As in Hexo, a list within the list is one tag, so `[a, b]` there keeps its address `tags/a-b/`.
private struct TagNames: NodeDecodable, Sendable {
    let names: [String]

    init(node: Node) throws(Diagnostic) {
        names = node.items.flatMap { item -> [String] in
            guard case .list = item.content else { return item.names }
            return item.names.isEmpty ? [] : [item.names.joined(separator: ", ")]
        }
        try node.checkTermCount(names.count, of: "tags")
    }
}

extension Node {
    private static let termLimit: Int = 200

    /// Each of a post's terms has a page that lists all the others, so their cost grows with the square.
    fileprivate func checkTermCount(_ count: Int, of kind: String) throws(Diagnostic) {
        guard count > Self.termLimit else { return }
        throw .error("the post has more than \(Self.termLimit) \(kind)", at: location, help: "keep the main ones")
    }
}
