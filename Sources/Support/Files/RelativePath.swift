import Foundation

/// A path that cannot leave the folder it is joined to. It is never percent-encoded, and it compares by bytes, as a
/// Linux host does.
package struct RelativePath: Sendable, Hashable, Comparable, CustomStringConvertible {
    package let string: String

    /// Fails on an empty or absolute path, an empty, `.` or `..` segment, or a NUL.
    package init?(_ string: String) {
        let isValid = string.withBytes { bytes in
            var start = 0
            while start <= bytes.count {
                let end = bytes.find(byte: UInt8(ascii: "/"), from: start) ?? bytes.count
                let isEmptyOrDots = end - start <= 2 && bytes[start..<end].allSatisfy { $0 == "." }
                if isEmptyOrDots { return false }
                start = end + 1
            }
            return bytes.find(byte: 0) == nil
        }
        guard isValid else { return nil }
        self.string = string
    }

    /// A path written in the program, which is known to be valid.
    package init(literal: StaticString) { string = literal.description }

    private init(checked: String) { string = checked }

    package var description: String { string }
    package var segments: [String] { string.pieces(separatedBy: "/") }

    /// The last segment.
    package var name: String {
        string.withBytes { bytes in
            bytes.lastIndex(of: UInt8(ascii: "/")).map { String(utf8: bytes[($0 + 1)...]) } ?? string
        }
    }

    package var parent: RelativePath? {
        string.withBytes { bytes in
            bytes.lastIndex(of: UInt8(ascii: "/")).map { Self(checked: String(utf8: bytes[..<$0])) }
        }
    }

    /// Every folder above the path, outermost first.
    package var ancestors: [RelativePath] { parent.map { $0.ancestors + [$0] } ?? [] }

    /// The lowercase ending of the name without its dot, or "".
    package var fileExtension: String {
        string.withBytes { bytes in
            Self.extensionDot(bytes).map { String(utf8: bytes[($0 + 1)...].map(\.lowercased)) } ?? ""
        }
    }

    package var withoutExtension: String {
        string.withBytes { bytes in Self.extensionDot(bytes).map { String(utf8: bytes[..<$0]) } ?? string }
    }

    private static func extensionDot(_ bytes: ByteSpan) -> Int? {
        guard let dot = bytes.lastIndex(where: { $0 == "." || $0 == "/" }), bytes[dot] == "." else { return nil }
        let startsName = dot == 0 || bytes[dot - 1] == "/"
        return startsName ? nil : dot
    }

    package func appending(_ other: RelativePath) -> RelativePath { Self(checked: string + "/" + other.string) }

    /// The rest of the path if it lies below `folder`.
    package func relative(to folder: RelativePath) -> RelativePath? {
        string.removing(prefix: folder.string + "/").map(Self.init(checked:))
    }

    package static func == (a: Self, b: Self) -> Bool { compare(a.string, b.string) == 0 }
    package static func < (a: Self, b: Self) -> Bool { compare(a.string, b.string) < 0 }

    package func hash(into hasher: inout Hasher) {
        string.withBytes { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
    }

    /// The order of two texts by their bytes: negative, zero or positive.
    static func compare(_ a: String, _ b: String) -> Int {
        a.withBytes { left in
            b.withBytes { right in
                guard let x = left.baseAddress, let y = right.baseAddress else { return left.count - right.count }
                let order = memcmp(x, y, min(left.count, right.count))
                return order == 0 ? left.count - right.count : Int(order)
            }
        }
    }
}

/// Joins a folder on disk and a path below it.
package func / (folder: String, path: RelativePath) -> String { folder + "/" + path.string }
