import Support

/// A type that reads itself from a node, for values with a spelling of their own such as dates and colours.
package protocol NodeDecodable: Decodable {
    init(node: Node) throws(Diagnostic)
}

extension NodeDecodable {
    package init(from decoder: any Decoder) throws {
        guard let decoder = decoder as? NodeDecoder else { throw Diagnostic.error("\(Self.self) needs LenientDecoder") }
        try self.init(node: decoder.node)
    }
}

/// Reads plain `Decodable` models from a `Node`, forgiving what a person would forgive.
///
/// A coding key matches as `Node`'s subscript does. A missing key takes its value from `defaults`; failing that a
/// list, map or nested model is empty, an optional is nil, and anything else is an error. One value counts as a list
/// of one. Every value that cannot be read is reported, not only the first.
package struct LenientDecoder {
    private let defaults: Node?
    private let checksSpelling: Bool
    private let warnsOfErrors: Bool

    /// With `checksSpelling`, a key that the model does not use but that is close to one it does gets a warning.
    /// With `warnsOfErrors`, a value that cannot be read gets only a warning if it is optional or has a default.
    package init(defaults: Node? = nil, checksSpelling: Bool = false, warnsOfErrors: Bool = false) {
        self.warnsOfErrors = warnsOfErrors
        self.defaults = defaults
        self.checksSpelling = checksSpelling
    }

    package func decode<Model: Decodable>(
        _ type: Model.Type, from node: Node, warnings: inout [Diagnostic]
    ) throws(Diagnostics) -> Model {
        let session = DecodingSession(checksSpelling: checksSpelling)
        defer { warnings += session.warnings + session.misspelledKeys() }
        do {
            let model = try NodeDecoder(node: node, defaults: defaults, session: session).decode(type)
            if session.errors.isEmpty || warnsOfErrors {
                warnings += session.errors.map(\.asWarning)
                return model
            }
        } catch {
            session.errors.append(Diagnostic(wrapping: error))
        }
        throw Diagnostics(session.errors)
    }
}

/// What one call of `LenientDecoder.decode` has learned so far.
final class DecodingSession {
    var errors: [Diagnostic] = []
    var warnings: [Diagnostic] = []
    private let checksSpelling: Bool
    private var askedKeys: [Range<Int>: (map: Node, keys: Set<String>)] = [:]

    init(checksSpelling: Bool) { self.checksSpelling = checksSpelling }

    func noteAsked(_ key: String, of map: Node) {
        guard checksSpelling else { return }
        let names = key.pieces(separatedBy: "|").compactMap { $0.pieces(separatedBy: ".").first }
        askedKeys[map.location.range, default: (map, [])].keys.formUnion(names)
    }

    func misspelledKeys() -> [Diagnostic] {
        askedKeys.values.flatMap { map, keys -> [Diagnostic] in
            let known = Set(keys.map(foldedKey))
            let spellings = keys.map(Self.snakeCased).filter { map[$0] == nil }
            return map.entries.compactMap { entry in
                guard !known.contains(foldedKey(entry.key)), let help = suggestion(for: entry.key, in: spellings) else {
                    return nil
                }
                return .warning(
                    "apus does not use '\(entry.key)'", at: map.location.file.location(entry.keyRange), help: help)
            }
        }.inReadingOrder()
    }

    static func snakeCased(_ key: String) -> String {
        String(utf8: key.utf8.flatMap { $0.lowercased == $0 ? [$0] : [0x5F, $0.lowercased] })
    }
}
