import LenientCoding
import Support

/// Hexo takes a value of any shape for a name or a description, so blogs hold every shape.
extension Node {
    /// The names in the value, outermost first. `a: b` on one line is one name.
    var names: [String] {
        switch content {
        case .empty: return []
        case .scalar(let text, _):
            let name = text.isASCII ? text : text.replacing("\u{A0}", with: " ")
            return isSwitchedOff ? [] : name.cleanedName.nonEmpty.map { [$0] } ?? []
        case .list(let items): return items.flatMap(\.names)
        case .map(let entries):
            return entries.flatMap { entry in
                entry.value.text.map { ["\(entry.key): \($0)".cleanedName] } ?? [entry.key] + entry.value.names
            }
        }
    }

    /// The map with the values at `keys` made plain text: lines are joined, a person is their `name`, and `false` is
    /// no value.
    func withProse(at keys: Set<String>) -> Node {
        guard case .map(var entries) = content else { return self }
        for index in entries.indices {
            let value = entries[index].value
            guard value.isSwitchedOff || value.text == nil && !value.isEmpty,
                keys.contains(foldedKey(entries[index].key))
            else { continue }
            if value.isSwitchedOff {
                entries[index].value.content = .empty
            } else if let name = value["name"] {
                entries[index].value = name
            } else if (try? value.string()) == nil, foldedKey(entries[index].key) != "author" {
                entries[index].value.content = .scalar(value.names.joined(separator: " "), isQuoted: true)
            }
        }
        return Node(.map(entries), at: location)
    }
}
