import Synchronization

/// Tells a host that has no room for a file from a connection that was lost by chance.
///
/// A full host closes the data connection, and libcurl then hangs up without reading why. But unlike a bad
/// network, such a host keeps about the same part of the file every time.
final class BrokenUploads: Sendable {
    private struct Breaks {
        /// How many bytes the host had kept after each break that has been looked into, since it last made progress.
        var kept: [Int] = []
        /// Where the try began that broke off last, until that has been looked into.
        var latestOffset: Int?
    }

    /// A host may drop the whole buffer in which the limit falls.
    private static let tolerance = 512 << 10
    private let breaks = Mutex<[String: Breaks]>([:])

    func noteBreak(of path: String, begunAt offset: Int) {
        breaks.withLock { $0[path, default: Breaks()].latestOffset = offset }
    }

    func forget(_ path: String) { breaks.withLock { $0[path] = nil } }

    /// Refuses another try if the last three ended alike. Calls `keptSize` only for an upload that broke off.
    func check(_ path: String, isAppend: Bool, keptSize: () throws(RemoteError) -> Int) throws(RemoteError) {
        guard let known = breaks.withLock({ $0[path] }), let offset = known.latestOffset else { return }
        let size = try keptSize()
        let resumedAndGrew = offset > 0 && size > offset
        let earlier = resumedAndGrew ? [] : known.kept
        breaks.withLock { $0[path] = Breaks(kept: earlier + [size]) }
        guard earlier.count >= 2, earlier.suffix(2).allSatisfy({ abs($0 - size) <= Self.tolerance }) else { return }
        // A refused append is followed by a whole upload, which must meet the same answer.
        if isAppend { noteBreak(of: path, begunAt: 0) } else { forget(path) }
        throw .refused("it broke off the upload three times at about the same point, as at a quota or a size limit")
    }
}
