import LenientCoding
import Support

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
struct TagNames: NodeDecodable, Sendable {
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
