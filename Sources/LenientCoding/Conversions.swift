import Support

extension Node: NodeDecodable {
    package init(node: Node) { self = node }

    /// The value as text. `[Notes]` and `a: b` on one line look like collections to YAML, but were meant as text.
    package func string() throws(Diagnostic) -> String {
        if let text { return text }
        let written = location.file.text(in: location.range)
        if case .list(let items) = content, items.count == 1, written.utf8.first != 0x5B {
            return try items[0].string()
        }
        guard !isEmpty, !written.utf8.contains(0x0A) else {
            throw .error("expected one piece of text here", at: location, help: "put it on one line, in quotes")
        }
        return written
    }

    package func boolean() throws(Diagnostic) -> Bool {
        switch try string().cleanedName.withHalfWidthForms.lowercased() {
        case "true", "yes", "y", "on", "1", "是": true
        case "false", "no", "n", "off", "0", "否": false
        default: throw unreadable(as: "true or false", help: "write true or false")
        }
    }

    /// `true` and `false` count as 1 and 0.
    package func integer() throws(Diagnostic) -> Int {
        let text = try string().cleanedName.withHalfWidthForms
        if let number = Int(text) ?? (try? number()).flatMap({ Int(exactly: $0) }) { return number }
        guard let flag = try? boolean() else {
            throw unreadable(as: "a whole number", help: "write digits only, like 10")
        }
        return flag ? 1 : 0
    }

    package func number() throws(Diagnostic) -> Double {
        let text = try string().cleanedName.withHalfWidthForms
        // Digits such as 1.000 and 1,000 are a thousand to some people and one to others.
        let isGrouped = text.removing(suffix: ".000").map { Int($0) ?? 0 } ?? 0 != 0
        guard !isGrouped, let number = Double(text), number.isFinite else {
            throw unreadable(as: "a number", help: "write it like 10 or 2.5")
        }
        return number
    }

    /// The error for a value that is not `expected`, such as "a date".
    package func unreadable(as expected: String, help: String?) -> Diagnostic {
        .error("'\(((try? string()) ?? "this").prefix(80))' is not \(expected)", at: location, help: help)
    }
}

extension String {
    /// The text with full-width digits, letters and punctuation as their ASCII twins, and every space a plain one.
    var withHalfWidthForms: String {
        guard !isASCII else { return self }
        return String(
            UnicodeScalarView(
                unicodeScalars.map { scalar in
                    if scalar.properties.isWhitespace { return " " }
                    if (0x2010...0x2015).contains(scalar.value) || scalar == "\u{2212}" { return "-" }
                    return (0xFF01...0xFF5E).contains(scalar.value)
                        ? Unicode.Scalar(UInt8(scalar.value - 0xFEE0)) : scalar
                }))
    }
}

/// A value with the place where it was written, for checks that come after decoding.
package struct Located<Value: Decodable & Sendable>: Decodable, Sendable {
    package let value: Value
    package let location: SourceLocation

    package init(_ value: Value, at location: SourceLocation) {
        self.value = value
        self.location = location
    }

    package init(from decoder: any Decoder) throws {
        self.init(try decoder.singleValueContainer().decode(Value.self), at: try Node(from: decoder).location)
    }
}

/// An enum that is read in any letter case, and that suggests a case when the text is none of them.
package protocol LenientEnum: NodeDecodable, CaseIterable, RawRepresentable where RawValue == String {}

extension LenientEnum {
    package init(node: Node) throws(Diagnostic) {
        let (text, names) = (try node.string().cleanedName.withHalfWidthForms, Self.allCases.map(\.rawValue))
        guard let match = Self.allCases.first(where: { foldedKey($0.rawValue) == foldedKey(text) }) else {
            throw node.unreadable(as: "one of " + names.joined(separator: ", "), help: suggestion(for: text, in: names))
        }
        self = match
    }

    package init(from decoder: any Decoder) throws { try self.init(node: Node(from: decoder)) }
}

/// `RGB`, `RGBA`, `RRGGBB` or `RRGGBBAA` in hexadecimal, after `#`, `0x` or nothing.
package struct Colour: NodeDecodable, Sendable, Hashable {
    /// Red, green, blue and alpha.
    package let channels: Bytes

    package init(node: Node) throws(Diagnostic) {
        let text = try node.string().cleanedName.withHalfWidthForms.lowercased()
        let hex = text.removing(prefix: "#") ?? text.removing(prefix: "0x") ?? text
        let digits = hex.utf8.compactMap(\.hexValue)
        guard digits.count == hex.utf8.count, [3, 4, 6, 8].contains(digits.count) else {
            throw node.unreadable(as: "a colour", help: "write it like \"#0a7\" or \"#00aa77\"")
        }
        let given =
            digits.count <= 4
            ? digits.map { $0 * 17 } : stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] }
        channels = Bytes((given + [255]).prefix(4))
    }

    package var css: String {
        .building { text in
            text.append("#")
            for channel in channels.dropLast(channels[3] == 255 ? 1 : 0) { text.append(hex: channel) }
        }
    }
}
