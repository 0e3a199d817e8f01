import LenientCoding
import Support
import Templates

extension Value {
    /// A scalar becomes a number or a boolean only if it would print as it was written, so `007` and `3.10` stay text.
    init(_ node: Node) {
        switch node.content {
        case .empty: self = .none
        case .list(let items): self = .list(items.map(Value.init))
        case .map(let entries): self.init(entries: entries)
        case .scalar(let text, isQuoted: true): self = .string(text)
        case .scalar(let text, isQuoted: false):
            if ["true", "True", "TRUE", "false", "False", "FALSE"].contains(text) {
                self = .bool(text.utf8.count == 4)
            } else if let number = Int(text), String(number) == text {
                self = .int(number)
            } else if let number = Double(text), number.isFinite, String(number) == text {
                self = .double(number)
            } else {
                self = .string(text)
            }
        }
    }

    init(entries: [Node.Entry]) { self = .map(ValueMap(entries.map { ($0.key, Value($0.value)) })) }
    init(text: String?) { self = text.map(Value.string) ?? .none }
    init(html: String?) { self = html.map(Value.html) ?? .none }
    init(fields: KeyValuePairs<String, Value>) { self = .map(ValueMap(fields.map { ($0, $1) })) }
}

extension Node {
    /// Maps are merged key by key, keeping the earlier spelling of a key; any other value replaces what was there.
    func overlaid(with other: Node) -> Node {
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

    /// The node as JSON, for the YAML files that Hexo publishes in that form.
    func writeJSON(to output: inout TextBuffer) {
        switch content {
        case .empty: output.append("null")
        case .scalar(let text, _):
            if case .string = Value(self) { output.append(json: text) } else { output.append(text: text.lowercased()) }
        case .list(let items):
            output.append("[")
            for (index, item) in items.enumerated() {
                if index > 0 { output.append(",") }
                item.writeJSON(to: &output)
            }
            output.append("]")
        case .map(let entries):
            output.append("{")
            for (index, entry) in entries.enumerated() {
                if index > 0 { output.append(",") }
                output.append(json: entry.key)
                output.append(":")
                entry.value.writeJSON(to: &output)
            }
            output.append("}")
        }
    }
}
