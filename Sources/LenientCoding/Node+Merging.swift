extension Node {
    /// Maps are merged key by key, keeping the earlier spelling of a key; any other value replaces what was there.
    package func overlaid(with other: Node) -> Node {
        guard case .map(var merged) = content, case .map(let entries) = other.content else {
            return other.isEmpty ? self : other
        }
        for entry in entries {
            if let index = merged.firstIndex(where: { foldedKey($0.key) == foldedKey(entry.key) }) {
                merged[index].value = merged[index].value.overlaid(with: entry.value)
            } else {
                merged.append(entry)
            }
        }
        return Node(.map(merged), at: other.location)
    }
}
