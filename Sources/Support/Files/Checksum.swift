internal import CDigests

/// A digest of a file by one of the methods that servers offer.
package struct Checksum: Equatable, Sendable {
    package enum Method: CaseIterable, Sendable {
        case sha256, sha1, md5

        fileprivate var digitCount: Int {
            switch self {
            case .sha256: 64
            case .sha1: 40
            case .md5: 32
            }
        }
    }

    package let method: Method
    /// In lower case.
    package let hex: String

    /// Nil unless `hex` has the form of such a digest.
    package init?(_ method: Method, hex: String) {
        guard hex.utf8.count == method.digitCount, hex.utf8.allSatisfy({ $0.hexValue != nil }) else { return nil }
        self.method = method
        self.hex = hex.lowercased()
    }

    package init(_ method: Method, ofFile path: String) throws(FileError) {
        var digits = [CChar](repeating: 0, count: method.digitCount + 1)
        let result =
            switch method {
            case .sha256: SHA256File(path, &digits)
            case .sha1: SHA1File(path, &digits)
            case .md5: MD5File(path, &digits)
            }
        guard result != nil else { throw FileError("read", path) }
        self.method = method
        hex = String(utf8: digits.dropLast().map(UInt8.init(bitPattern:)))
    }
}
