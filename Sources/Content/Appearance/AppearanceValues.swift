import LenientCoding
import Support

/// A piece of text or HTML. A switch, or another theme's group of settings under the same key, is no text.
package struct Words: NodeDecodable, Sendable {
    package let text: String?
    package let location: SourceLocation

    package init(node: Node) {
        text = node.isBareSwitch ? nil : node.text?.trimmed.nonEmpty
        location = node.location
    }
}

/// An address as written, alone or in the group of settings that other themes give a picture.
package struct WrittenAddress: NodeDecodable, Sendable {
    package let text: String?
    package let isSwitchedOff: Bool
    package let location: SourceLocation

    package init(node: Node) {
        let words = Words(node: node["medium|small|src|url|img"] ?? node)
        text = words.text
        location = words.location
        isSwitchedOff = node.isSwitchedOff || node["enable"]?.isSwitchedOff == true
    }
}

/// A switch that any other value turns on, as in `comments: disqus`, unless it looks like a slip of the pen.
package struct Flag: NodeDecodable, Sendable {
    package let isOn: Bool

    package init(node: Node) throws(Diagnostic) {
        let value = node["enable"] ?? node
        do { isOn = try value.boolean() } catch {
            guard closestMatch(to: value.text ?? "", in: ["true", "false"]) == nil else { throw error }
            isOn = true
        }
    }
}

extension Node {
    /// Whether the value is `true` or `false` without quotes.
    var isBareSwitch: Bool {
        if case .scalar(let text, isQuoted: false) = content {
            ["true", "false"].contains(text.lowercased())
        } else {
            false
        }
    }
}
