import LenientCoding
import Support

/// The `external_link` setting: whether links in posts and pages open other hosts in a new tab.
package struct ExternalLinks: NodeDecodable, Sendable {
    package let isOn: Bool
    private let excludedHosts: Set<String>

    package init(node: Node) throws(Diagnostic) {
        isOn = try Switch(node: node).isOn ?? true
        let excluded = node["exclude"]?.items.compactMap(\.text) ?? []
        excludedHosts = Set(excluded.map { Self.host(of: $0) ?? $0.trimmed.lowercased() })
    }

    package func opensNewTab(_ address: String, from site: SiteAddress) -> Bool {
        guard isOn, let host = Self.host(of: address) else { return false }
        return host != site.host && !excludedHosts.contains(host)
    }

    /// Nil for anything but a web address with a host.
    private static func host(of address: String) -> String? {
        address.withBytes { bytes in
            guard let slashes = bytes.find("//"),
                ["", "http:", "https:"].contains(String(utf8: bytes[..<slashes]).lowercased())
            else { return nil }
            let end = bytes.skip(from: slashes + 2) { !"/:?#".utf8.contains($0) }
            return String(utf8: bytes[(slashes + 2)..<end]).lowercased().nonEmpty
        }
    }
}
