import LenientCoding
import Support

/// Hexo's `order_by`: keys such as `-date title`, where a minus puts the greatest first.
package struct PostOrder: NodeDecodable, Sendable {
    private let keys: [(name: String, isDescending: Bool)]

    package init(node: Node) throws(Diagnostic) {
        guard node.entries.isEmpty else {
            keys = node.entries.map { ($0.key, ["-1", "desc", "descending"].contains($0.value.text)) }
            return
        }
        let words = node.items.compactMap(\.text).flatMap { $0.split { $0 == " " || $0 == "," } }
        keys = words.map { (String($0.drop { $0 == "-" || $0 == "+" }), $0.hasPrefix("-")) }
    }

    /// Sorts indices of `posts`, which come newest first and stay so where they tie.
    func sorted(_ indices: [Int], of posts: [Document]) -> [Int] {
        guard !keys.allSatisfy({ $0 == ("date", true) }) else { return indices }
        let values = indices.map { index in keys.map { Self.value(of: $0.name, in: posts[index]) } }
        return indices.indices.sorted { a, b in
            guard let key = keys.indices.first(where: { values[a][$0] != values[b][$0] }) else { return a < b }
            return (values[a][key] < values[b][key]) != keys[key].isDescending
        }.map { indices[$0] }
    }

    private static func value(of key: String, in post: Document) -> (Double, String) {
        switch key {
        case "date": return (Double(post.date?.seconds ?? 0), "")
        case "updated": return (Double((post.updated ?? post.date)?.seconds ?? 0), "")
        case "title": return (0, post.title)
        case "slug": return (0, post.slug)
        default:
            guard let node = post.source.keys[key] else { return (0, "") }
            return ((try? node.number()) ?? (try? node.integer()).map(Double.init)).map { ($0, "") } ?? (
                0, node.text ?? ""
            )
        }
    }
}
