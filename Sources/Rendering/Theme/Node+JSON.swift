import LenientCoding
import Support
import Templates

extension Node {
    /// The node as JSON, for the YAML files that Hexo publishes in that form.
    package func writeJSON(to output: inout TextBuffer) {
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
