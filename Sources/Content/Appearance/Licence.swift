import LenientCoding
import Support

/// The terms under which posts may be reused: a Creative Commons code such as `by-nc-sa`, or a `name` and a `url`.
package struct Licence: NodeDecodable, Sendable {
    /// Nil for no notice.
    package private(set) var name: String?
    package private(set) var address: String?

    package init(node: Node) {
        name = Words(node: node["name"] ?? node).text
        address = node["url"].flatMap { Words(node: $0).text }
        guard address == nil, let code = name?.lowercased() else { return }
        if code.wholeMatch(of: /cc[ -]?(0|zero)([ -]1\.0)?|zero/) != nil {
            name = "CC0 1.0"
            address = "https://creativecommons.org/publicdomain/zero/1.0/"
        } else if let parts = code.wholeMatch(of: /(?:cc[ -])?(by(?:-nc)?(?:-sa|-nd)?)(?:[ -]([1-4]\.[05]))?/) {
            let version = parts.2 ?? "4.0"
            name = "CC \(parts.1.uppercased()) \(version)"
            address = "https://creativecommons.org/licenses/\(parts.1)/\(version)/"
        }
    }
}
