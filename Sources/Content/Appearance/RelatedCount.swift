import LenientCoding
import Support

/// How many related posts to show, written as a switch, a number, or a group with `enable` and a number.
package struct RelatedCount: NodeDecodable, Sendable {
    /// Zero if they are switched off.
    package let count: Int

    /// What `true` stands for.
    package static let usual: Int = 4
    static let most: Int = 50
    /// What themes and plugins call the number in a group.
    static let keys: String = "count|limit|max_count|params.maxCount|related_count"

    package init(node: Node) throws(Diagnostic) {
        if node.isEmpty || node["enable|enabled"]?.isSwitchedOff == true {
            count = 0
        } else if node.entries.isEmpty {
            count = try Self.number(in: node)
        } else if let written = node[Self.keys], !written.isEmpty {
            count = try Self.number(in: written)
        } else {
            count = Self.usual
        }
    }

    private static func number(in node: Node) throws(Diagnostic) -> Int {
        let number = try? node.integer()
        let isSwitch = (try? node.boolean()) != nil && (try? node.number()) == nil
        guard let number, (0...most).contains(number) else {
            throw node.unreadable(as: "a number of related posts", help: "write true, false or a number up to \(most)")
        }
        return isSwitch ? number * usual : number
    }
}
