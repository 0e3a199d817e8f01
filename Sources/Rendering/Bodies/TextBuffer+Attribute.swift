import Support

extension TextBuffer {
    /// Writes nothing if there is no value.
    mutating func append(attribute name: StaticString, _ value: String?) {
        guard let value else { return }
        append(" ")
        append(name)
        append("=\"")
        append(escaping: value)
        append("\"")
    }
}
