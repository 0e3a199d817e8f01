import Support

extension TextBuffer {
    mutating func open(_ name: StaticString, _ attributes: KeyValuePairs<String, String>, isEmpty: Bool = false) {
        appendStart(name, attributes)
        append(isEmpty ? "/>\n" : ">\n")
    }

    /// Writes nothing if there is no text.
    mutating func element(_ name: StaticString, _ text: String?) { element(name, [:], text) }

    mutating func element(_ name: StaticString, _ attributes: KeyValuePairs<String, String>, _ text: String?) {
        guard let text else { return }
        appendStart(name, attributes)
        append(">")
        append(xml: text)
        append("</")
        append(name)
        append(">\n")
    }

    private mutating func appendStart(_ name: StaticString, _ attributes: KeyValuePairs<String, String>) {
        append("<")
        append(name)
        for (key, value) in attributes {
            append(text: " \(key)=\"")
            append(xml: value)
            append("\"")
        }
    }

    /// A file's name or a character reference can still bring in what XML has no way to spell.
    private mutating func append(xml text: String) {
        func isAllowed(_ scalar: Unicode.Scalar) -> Bool {
            scalar.value >= 0x20 ? scalar.value | 1 != 0xFFFF : scalar == "\n" || scalar == "\t"
        }
        let scalars = text.unicodeScalars
        append(
            escaping: scalars.allSatisfy(isAllowed) ? text : String(String.UnicodeScalarView(scalars.filter(isAllowed)))
        )
    }
}
