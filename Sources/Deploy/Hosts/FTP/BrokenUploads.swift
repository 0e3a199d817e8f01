import Synchronization

/// Tells a host that has no room for a file from a connection that was lost by chance.
///
/// A full host closes the data connection, and libcurl then hangs up without reading why. But unlike a bad
/// network, such a host keeps about the same part of the file every time.
final class BrokenUploads: Sendable {
    /// A host may drop the whole buffer in which the limit falls.
    private static let tolerance = 512 << 10
    /// By path: how many bytes the host had kept after each break that has been looked into.
    private let kept = Mutex<[String: [Int]]>([:])

    func noteBreak(of path: String) { kept.withLock { $0[path] = $0[path] ?? [] } }

    func forget(_ path: String) { kept.withLock { $0[path] = nil } }

    /// Refuses another try if the last three ended alike. Calls `inspect` only for an upload that broke off.
    func check(_ path: String, inspect: () throws(RemoteError) -> RemoteItem) throws(RemoteError) {
        guard let earlier = kept.withLock({ $0[path] }) else { return }
        let size = if case .file(let size) = try inspect() { max(0, size) } else { 0 }
        kept.withLock { $0[path] = earlier + [size] }
        guard earlier.count >= 2, earlier.suffix(2).allSatisfy({ abs($0 - size) <= Self.tolerance }) else { return }
        forget(path)
        throw .refused("it broke off the upload three times at about the same point, as at a quota or a size limit")
    }
}
