import Support

extension Node {
    /// Warnings for the keys that `known` lacks but has a close match for, at any depth that `known` describes.
    package func misspelledKeys(knowing known: Node) -> [Diagnostic] {
        let unused = known.entries.map(\.key).filter { key in !entries.contains { foldedKey($0.key) == foldedKey(key) }
        }
        return entries.flatMap { entry -> [Diagnostic] in
            if let match = known.entries.first(where: { foldedKey($0.key) == foldedKey(entry.key) }) {
                return entry.value.misspelledKeys(knowing: match.value)
            }
            guard let help = suggestion(for: entry.key, in: unused) else { return [] }
            return [
                .warning("apus does not use '\(entry.key)'", at: location.file.location(entry.keyRange), help: help)
            ]
        }
    }
}
