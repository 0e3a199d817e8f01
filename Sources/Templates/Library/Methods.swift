import Support

/// The built-in methods of one name, for each kind of value that has one.
struct Methods: Sendable {
    private let name: String
    private let onString: Operation?
    private let onList: Operation?
    private let onMap: Operation?

    init(named name: String) {
        self.name = name
        onString = Self.ofStrings[name]
        onList = Self.ofLists[name]
        onMap = Self.ofMaps[name]
    }

    /// Returns nil if the value has no such method.
    func call(on value: Value, _ arguments: Arguments, in render: Render) throws -> Value? {
        let method: Operation?
        switch value {
        case .engine(let object): return try object.callMethod(name, arguments, in: render)
        case .string, .html: method = onString
        case .map: method = onMap
        default: method = value.listItems == nil ? nil : onList
        }
        try method?.check(name, count: arguments.positional.count, keywords: arguments.keywords.map(\.0))
        return try method?(value, arguments, in: render)
    }

    func missing(on value: Value) -> CallFailure {
        let table =
            switch value {
            case .string, .html: Self.ofStrings
            case .list: Self.ofLists
            case .map: Self.ofMaps
            default: [String: Operation]()
            }
        if Mutation(rawValue: name) != nil, value.string == nil, !table.isEmpty {
            return CallFailure(
                "cannot call '\(name)' here",
                help: "'append' and 'extend' change a list, and 'update' a map, that is in a variable or a namespace")
        }
        return CallFailure(
            "\(value.kindName) has no method '\(name)'", help: suggestion(for: name, in: table.keys.sorted()))
    }

    private static let ofMaps: [String: Operation] = [
        "get": Operation(["key", "default"], cost: .constant) { map, arguments, render in
            let value = try map.item(arguments.required(0, "key"), in: render)
            return value.isUndefined ? arguments[1, "default"] ?? Value.none : value
        },
        "items": Operation { map, _, _ in .list(try map.asMap().items) },
        "keys": Operation { map, _, _ in .list(try map.asMap().keys.map(Value.string)) },
        "values": Operation { map, _, _ in .list(try map.asMap().entries.map(\.value)) },
    ]

    private static let ofLists: [String: Operation] = [
        "count": .onItems(["value"]) { items, arguments, render in
            .int(try items.count { try $0.equals(arguments.required(0, "value"), in: render) })
        },
        "includes": includes,
        "index": .onItems(["value"]) { items, arguments, render in
            guard let index = try index(in: items, arguments, render) else {
                throw CallFailure("the value is not in the list")
            }
            return .int(index)
        },
        "indexOf": .onItems(["value"]) { .int(try index(in: $0, $1, $2) ?? -1) },
        "join": .onItems(["separator"]) { try .joining($0, separator: $1[0, "separator"] ?? .string(","), in: $2) },
        "slice": slice,
    ]

    private static let ofStrings: [String: Operation] = [
        "capitalize": TextFilters.capitalize,
        "count": Operation(["sub"], cost: .perCharacter) {
            .int($0.text.offsets(of: try $2.text(of: $1.required(0, "sub"))).count)
        },
        "endswith": hasAffix(atStart: false),
        "endsWith": hasAffix(atStart: false),
        "find": find,
        "includes": includes,
        "indexOf": find,
        "isdigit": Operation(cost: .perCharacter) { text, _, _ in
            .bool(text.isTruthy && text.text.unicodeScalars.allSatisfy { $0.properties.numericType == .decimal })
        },
        "join": Operation(["items"]) { separator, arguments, render in
            let items = try arguments.required(0, "items").iterated(in: render)
            try render.spend(items.count)
            return try .joining(Array(items), separator: separator, in: render)
        },
        "lower": TextFilters.lower,
        "lstrip": TextFilters.strip(start: true, end: false),
        "replace": TextFilters.replace,
        "rstrip": TextFilters.strip(start: false, end: true),
        "slice": slice,
        "split": Operation(["sep", "maxsplit"], cost: .perCharacter, split),
        "splitlines": Operation(cost: .perCharacter) { text, _, _ in
            try Limits.checkList(count: text.text.utf8.count { $0 == 10 || $0 == 13 })
            let lines = text.text.lines
            return .list(lines.dropLast(lines.last == "" ? 1 : 0).map(text.withText))
        },
        "startswith": hasAffix(atStart: true),
        "startsWith": hasAffix(atStart: true),
        "strip": TextFilters.strip(start: true, end: true),
        "title": .onText { text, _ in text.withCapitals { !$0.properties.isCased } },
        "toLowerCase": TextFilters.lower,
        "toUpperCase": TextFilters.upper,
        "trim": TextFilters.strip(start: true, end: true),
        "upper": TextFilters.upper,
        "zfill": .onText(["width"]) { text, arguments in
            let sign = text.prefix(text.hasPrefix("-") || text.hasPrefix("+") ? 1 : 0)
            let zeros = try TextFilters.padding("0", count: arguments.size(0, "width") - text.unicodeScalars.count)
            return sign + zeros + text[sign.endIndex...]
        },
    ]

    private static let includes = Operation(["value"]) { .bool(try $0.contains($1.required(0, "value"), in: $2)) }

    private static let slice = Operation(["start", "end"]) {
        try $0.slice(start: $1[0, "start"] ?? .undefined, stop: $1[1, "end"] ?? .undefined, step: .undefined, in: $2)
    }

    private static let find = Operation(["sub"]) { input, arguments, render in
        let text = input.text
        guard let offset = text.offsets(of: try render.text(of: arguments.required(0, "sub")), limit: 1).first else {
            return .int(-1)
        }
        return .int(text.utf8.prefix(offset).count { $0 & 0xC0 != 0x80 })
    }

    private static func index(in items: [Value], _ arguments: Arguments, _ render: Render) throws -> Int? {
        let wanted = try arguments.required(0, "value")
        return try items.firstIndex { try $0.equals(wanted, in: render) }
    }

    private static func hasAffix(atStart: Bool) -> Operation {
        Operation(["affix"]) { input, arguments, render in
            let (bytes, affixes) = (input.text.utf8, try render.admit(arguments.required(0, "affix")))
            return .bool(
                try (affixes.listItems ?? .stored([affixes])).contains { affix in
                    let affix = try render.text(of: affix).utf8
                    return atStart ? bytes.starts(with: affix) : bytes.reversed().starts(with: affix.reversed())
                })
        }
    }

    private static func split(_ input: Value, _ arguments: Arguments, _ render: Render) throws -> Value {
        let given = try arguments.integer(1, "maxsplit", or: -1)
        let limit = given < 0 ? Int.max : given
        if let separator = try arguments.given(0, "sep").map({ try render.text(of: $0) }) {
            guard !separator.isEmpty else { throw CallFailure("the separator is empty", help: "use the 'list' filter") }
            return .list(try input.text.pieces(around: separator, limit: limit).map(input.withText))
        }
        var words: [Value] = []
        var rest = input.text.unicodeScalars.drop(while: \.isSpace)
        while !rest.isEmpty {
            let word = words.count < limit ? rest.prefix { !$0.isSpace } : rest
            words.append(input.withText(String(word)))
            try Limits.checkList(count: words.count)
            rest = rest[word.endIndex...].drop(while: \.isSpace)
        }
        return .list(words)
    }
}
