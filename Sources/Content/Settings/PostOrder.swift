import LenientCoding
import Support

/// Hexo's `order_by`: keys such as `-date title`, where a minus puts the greatest first.
package struct PostOrder: NodeDecodable, Sendable {
    let keys: [(name: String, isDescending: Bool)]

    package init(node: Node) throws(Diagnostic) {
        guard node.entries.isEmpty else {
            keys = node.entries.map { ($0.key, ["-1", "desc", "descending"].contains($0.value.text)) }
            return
        }
        let words = node.items.compactMap(\.text).flatMap { $0.split { $0 == " " || $0 == "," } }
        keys = words.map { (String($0.drop { $0 == "-" || $0 == "+" }), $0.hasPrefix("-")) }
    }
}
