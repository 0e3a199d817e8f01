import Foundation
import LenientCoding
import Support

/// What the `images` setting says.
package struct ImageSettings: Decodable, Sendable {
    /// WebP has no room for a longer side.
    package static let longestSide: Int = 16383

    /// Whether the program `vips`, which resizes and converts pictures, is installed.
    package static var hasVips: Bool {
        let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin").pieces(separatedBy: ":")
        return folders.contains { access($0 + "/vips", X_OK) == 0 }
    }

    /// Whether photos are published with the position at which they were taken.
    package private(set) var keepsLocation: Bool = false
    /// Where resizing is switched on; nil if it is off.
    package private(set) var resizing: SourceLocation?
    /// Narrowest first.
    package private(set) var widths: [Int] = [480, 960, 1600]
    package private(set) var quality: Int = 80

    private struct Written: Decodable {
        let resize: Located<Bool>?
        let keepLocation: Bool?
        let widths: [Node]
        let quality: Node?
    }

    init() {}

    /// The widths and quality are checked only if resizing is on, since a Hexo theme may have keys of those names.
    package init(from decoder: any Decoder) throws {
        let written = try Written(from: decoder)
        keepsLocation = written.keepLocation ?? false
        guard let resize = written.resize, resize.value else { return }
        resizing = resize.location
        let chosen = try written.widths.map { try Self.number($0, upTo: Self.longestSide, as: "a width") }
        if !chosen.isEmpty { widths = Set(chosen).sorted() }
        if let node = written.quality { quality = try Self.number(node, upTo: 100, as: "a quality") }
    }

    private static func number(_ node: Node, upTo limit: Int, as meaning: String) throws(Diagnostic) -> Int {
        let number = try node.integer()
        guard (1...limit).contains(number) else {
            throw node.unreadable(as: meaning, help: "write a number from 1 to \(limit)")
        }
        return number
    }
}
