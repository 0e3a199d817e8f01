import Support

/// A value that is nil, with a warning, where it cannot be read. It is for keys that other programs use in other ways,
/// and that must not stop a build.
package struct Optionally<Value: Decodable & Sendable>: Decodable, Sendable {
    package let value: Value?

    package init(from decoder: any Decoder) throws {
        do { value = try decoder.singleValueContainer().decode(Value.self) } catch {
            guard let decoder = decoder as? NodeDecoder else { throw error }
            decoder.session.warnings.append(Diagnostic(wrapping: error).asWarning)
            value = nil
        }
    }
}

/// A group of settings under a key that another program may have given a single word or a list, which is not ours.
package struct Section<Model: Decodable & Sendable>: Decodable, Sendable {
    package let value: Model?

    package init(from decoder: any Decoder) throws {
        value = try Node(from: decoder).entries.isEmpty ? nil : Model(from: decoder)
    }
}

/// A model whose keys stand among those of the model that holds it, and not under the property's name.
package struct Inline<Model: Decodable & Sendable>: Decodable, Sendable {
    package let value: Model

    package init(from decoder: any Decoder) throws { value = try Model(from: decoder) }
}

extension KeyedDecodingContainer {
    package func decode<Model>(_ type: Inline<Model>.Type, forKey key: Key) throws -> Inline<Model> {
        try Inline(from: superDecoder())
    }
}

/// `true` or `false`, alone or as the `enable` of a group of settings. A group without that key says neither.
package struct Switch: NodeDecodable, Sendable {
    package let isOn: Bool?

    package init(node: Node) throws(Diagnostic) { isOn = try (node.entries.isEmpty ? node : node["enable"])?.boolean() }
}

/// A coding key for models whose keys come from a table.
package struct NamedKey: CodingKey {
    package let stringValue: String
    package var intValue: Int? { nil }

    package init(_ name: String) { stringValue = name }
    package init(stringValue: String) { self.init(stringValue) }
    package init?(intValue: Int) { nil }
}
