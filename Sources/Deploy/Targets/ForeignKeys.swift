import LenientCoding
import Support

extension HostType {
    /// A target of this type without the keys that only other kinds of host read, and a diagnostic for each of those.
    func removingForeignKeys(from target: Node) -> (target: Node, diagnostics: [Diagnostic]) {
        var kept: [Node.Entry] = []
        var diagnostics: [Diagnostic] = []
        for entry in target.entries {
            let readers = Self.allCases.filter { $0.reads(entry.key) }
            let isForeign = !readers.isEmpty && !readers.contains(self) && !entry.value.isEmpty
            guard isForeign else {
                kept.append(entry)
                continue
            }
            let isRefused = kind.refusedKeys.map(foldedKey).contains(foldedKey(entry.key))
            // The keys that a Hexo entry is translated into stand in no file.
            let place = entry.keyRange.isEmpty ? entry.value.location : target.location.file.location(entry.keyRange)
            diagnostics.append(
                Diagnostic(
                    isRefused ? .error : .warning, "'\(entry.key)' is only for targets of type \(Self.list(readers))",
                    at: place, help: "this target is of type \(rawValue); remove the key, or correct 'type'"))
        }
        return (Node(.map(kept), at: target.location), diagnostics)
    }

    private func reads(_ key: String) -> Bool { kind.keys.contains { foldedKey($0.stringValue) == foldedKey(key) } }
}
