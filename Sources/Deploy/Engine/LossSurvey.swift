import Support

/// Notices a host that somebody has emptied or reset, at the cost of one listing.
enum LossSurvey {
    /// How many names are asked after where the host will not list its root.
    private static let sampleSize = 8

    /// The recorded files that are gone or have another size. All are looked at only if a top-level name is gone.
    static func damagedFiles(of state: RecoveredState, ignoring ignored: IgnoreRules, on session: RemoteSession) throws
        -> Set<RelativePath>
    {
        let record = state.record
        let counted = record.files.keys.filter { record.isSure(of: $0) && !ignored.covers($0) }
        // Hosts leave names with a leading dot out of listings.
        let tops = Set(counted.map(\.top)).filter { !$0.name.hasPrefix(".") }.sorted()
        let listed = state.rootNames.map { Set($0.map { $0.lowercased() }) }
        let unlisted =
            listed.map { names in tops.filter { !names.contains($0.folded) } } ?? Array(tops.prefix(sampleSize))
        let gone = Set(zip(unlisted, try session.inspect(unlisted)).filter { $1 == .missing }.map(\.0))
        guard !gone.isEmpty else { return [] }

        let others = counted.filter { !gone.contains($0.top) }.sorted()
        let intact = zip(others, try session.inspect(others)).filter { path, item in
            item == record.files[path].map { .file(size: $0.size) }
        }
        return Set(counted).subtracting(intact.map(\.0))
    }
}

extension RelativePath {
    fileprivate var top: RelativePath { ancestors.first ?? self }
}
