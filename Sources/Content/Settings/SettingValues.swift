import LenientCoding
import Support

/// A number that cannot be negative, where zero means "no limit".
package struct Count: NodeDecodable, Sendable {
    package let value: Int

    package init(node: Node) throws(Diagnostic) {
        value = try node.integer()
        guard value >= 0 else { throw node.unreadable(as: "a count", help: "write 0 for no limit") }
    }

    /// The value, with the greatest number in place of zero.
    package var limit: Int { value == 0 ? .max : value }
}

/// A place in the output that a setting names. Slashes around it do not matter, and it may be the top.
package struct FolderPath: NodeDecodable, Sendable {
    package let path: RelativePath?

    package init(node: Node) throws(Diagnostic) {
        let text = try node.string().cleanedName.split { $0 == "/" || $0 == "\\" }.filter { $0 != "." }.joined(
            separator: "/")
        path = RelativePath(text)
        guard path != nil || text.isEmpty else {
            throw node.unreadable(as: "a path inside the site", help: "remove the '..'")
        }
    }

    init(_ path: RelativePath?) { self.path = path }

    /// The path with a slash after it, or "" for the top.
    package var prefix: String { path.map { $0.string + "/" } ?? "" }
}

/// Hexo's numbers for a letter case: 0 keeps it, 1 is lower and 2 is upper.
package enum LetterCase: Int, NodeDecodable, Sendable {
    case keep, lower, upper

    package init(node: Node) throws(Diagnostic) {
        let named = ["keep", "lower", "upper"].firstIndex(of: try node.string().lowercased())
        guard let value = (named ?? (try? node.integer())).flatMap(Self.init(rawValue:)) else {
            throw node.unreadable(as: "a letter case", help: "write 0 to keep the case, 1 for lower or 2 for upper")
        }
        self = value
    }

    package init(from decoder: any Decoder) throws { try self.init(node: Node(from: decoder)) }

    package func applied(to text: String) -> String {
        switch self {
        case .keep: text
        case .lower: text.lowercased()
        case .upper: text.uppercased()
        }
    }
}
