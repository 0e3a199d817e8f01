import Support

/// A YAML, JSON, TOML or CSV value that knows where it was written. Scalars keep their spelling.
package struct Node: Sendable {
    package enum Content: Sendable {
        case empty
        case scalar(String, isQuoted: Bool)
        case list([Node])
        case map([Entry])
    }

    package struct Entry: Sendable {
        package let key: String
        package let keyRange: Range<Int>
        package var value: Node

        package init(key: String, keyRange: Range<Int> = 0..<0, value: Node) {
            self.key = key
            self.keyRange = keyRange
            self.value = value
        }
    }

    package var content: Content
    package var location: SourceLocation

    package init(_ content: Content, at location: SourceLocation) {
        self.content = content
        self.location = location
    }

    package var isEmpty: Bool { if case .empty = content { true } else { false } }
    package var text: String? { if case .scalar(let text, _) = content { text } else { nil } }
    /// Whether the value is a bare `false`, by which people switch off a key of any type.
    package var isSwitchedOff: Bool { if case .scalar("false", isQuoted: false) = content { true } else { false } }
    package var entries: [Entry] { if case .map(let entries) = content { entries } else { [] } }

    /// The items of a list; any other value counts as a list of one, and no value as a list of none.
    package var items: [Node] {
        switch content {
        case .empty: []
        case .list(let items): items
        default: [self]
        }
    }

    /// The value at a key in snake or camel case and any letter case. `a.b` reaches into a nested value, and `a|b`
    /// takes the first that has a value.
    package subscript(key: String) -> Node? { key.withBytes { value(forAlternatives: $0) } }

    func value(forAlternatives key: ByteSpan) -> Node? {
        var (start, blank): (Int, Node?) = (0, nil)
        while start < key.count {
            let end = key.find(byte: 0x7C, from: start) ?? key.count
            if let found = value(atPath: key.slice(start..<end)) {
                guard case .list(let items) = found.content, items.isEmpty else { return found }
                blank = found
            }
            start = end + 1
        }
        return blank
    }

    private func value(atPath path: ByteSpan) -> Node? {
        guard case .map(let entries) = content else { return nil }
        if let whole = Self.value(forKey: path, in: entries) { return whole }
        guard let dot = path.find(byte: 0x2E) else { return nil }
        return Self.value(forKey: path.slice(0..<dot), in: entries)?.value(atPath: path.slice((dot + 1)..<path.count))
    }

    private static func value(forKey key: ByteSpan, in entries: [Entry]) -> Node? {
        var found: Int?
        for index in entries.indices where entries[index].key.withBytes({ sameKey($0, key) }) {
            guard !entries[index].value.isEmpty else { continue }
            if found == nil || entries[index].key.utf8.elementsEqual(key) { found = index }
        }
        return found.map { entries[$0].value }
    }
}

/// Whether two keys are the same once letter case and the separators `_`, `-` and space are set aside.
func sameKey(_ a: ByteSpan, _ b: ByteSpan) -> Bool {
    var (i, j) = (0, 0)
    while true {
        i = a.skip(from: i) { $0 == "_" || $0 == "-" || $0 == " " }
        j = b.skip(from: j) { $0 == "_" || $0 == "-" || $0 == " " }
        guard i < a.count, j < b.count else { return i == a.count && j == b.count }
        guard a[i].lowercased == b[j].lowercased else { return false }
        (i, j) = (i + 1, j + 1)
    }
}

/// The spelling that all keys which are `sameKey` share.
package func foldedKey(_ key: String) -> String {
    String(utf8: key.utf8.lazy.filter { $0 != "_" && $0 != "-" && $0 != " " }.map(\.lowercased) as [UInt8])
}
