/// Filters that look into a list's items, to choose, order, group or combine them.
enum QueryFilters {
    static let all: [String: Operation] = [
        "dictsort": Operation(["case_sensitive", "by", "reverse"], sortEntries),
        "groupby": .onItems(["attribute", "default", "case_sensitive"], group),
        "join": .onItems(["d", "attribute"]) { items, arguments, render in
            let values = try AttributePath(arguments.given(1, "attribute"), in: render).values(of: items)
            return try .joining(values, separator: arguments[0, "d"] ?? .undefined, in: render)
        },
        "map": .onItems(nil, map),
        "max": extreme(.after),
        "min": extreme(.before),
        "reject": choose(keeping: false, byAttribute: false),
        "rejectattr": choose(keeping: false, byAttribute: true),
        "select": choose(keeping: true, byAttribute: false),
        "selectattr": choose(keeping: true, byAttribute: true),
        "sort": .onItems(["reverse", "case_sensitive", "attribute"], sort),
        "sum": .onItems(["attribute", "start"]) { items, arguments, render in
            try AttributePath(arguments.given(0, "attribute"), in: render).values(of: items)
                .reduce(arguments[1, "start"] ?? .int(0)) { try Arithmetic.add.apply($0, $1, in: render) }
        },
        "unique": .onItems(["case_sensitive", "attribute"], unique),
    ]

    /// What each item is compared by.
    private static func keys(_ values: [Value], caseSensitive: Bool, in render: Render) throws -> [Value] {
        try values.map { value in
            let key = value.comparable
            guard let text = key.string, !caseSensitive else { return key }
            try render.spend(1 + text.utf8.count / 2)
            return .string(text.lowercased())
        }
    }

    /// The indexes that put rows in order, comparing column by column. Ties keep their order, also when reversed.
    private static func sortedIndexes(by columns: [[Value]], isReversed: Bool, in render: Render) throws -> [Int] {
        try (columns.first ?? []).indices.sorted { left, right in
            for keys in columns {
                try render.spend(1)
                // Like Python, let equal things be equal even if they have no order, as two missing values do.
                if keys[left].isMissing, keys[right].isMissing { continue }
                let order = try keys[left].order(to: keys[right], in: render)
                if order != .same { return order == (isReversed ? .after : .before) }
            }
            return false
        }
    }

    private static func sort(_ items: [Value], _ arguments: Arguments, _ render: Render) throws -> Value {
        let attribute = arguments.given(2, "attribute")
        let paths = try attribute?.string?.pieces(around: ",").map { .string($0) } ?? [attribute]
        let columns = try paths.map {
            try keys(
                AttributePath($0, in: render).values(of: items), caseSensitive: arguments.flag(1, "case_sensitive"),
                in: render)
        }
        return .list(
            try sortedIndexes(by: columns, isReversed: arguments.flag(0, "reverse"), in: render).map { items[$0] })
    }

    private static func sortEntries(_ input: Value, _ arguments: Arguments, _ render: Render) throws -> Value {
        guard let column = ["key", "value"].firstIndex(of: arguments.given(1, "by")?.string ?? "key") else {
            throw CallFailure("'by' must be 'key' or 'value'")
        }
        let sorting = [arguments[2, "reverse"] ?? .none, arguments[0, "case_sensitive"] ?? .none, .int(column)]
        return try sort(input.asMap().items, Arguments(positional: sorting), render)
    }

    private static func group(_ items: [Value], _ arguments: Arguments, _ render: Render) throws -> Value {
        let labels = try AttributePath(arguments.required(0, "attribute"), in: render)
            .values(of: items, fallback: arguments.given(1, "default"))
        let keys = try keys(labels, caseSensitive: arguments.flag(2, "case_sensitive"), in: render)
        var groups: [(first: Int, members: [Value])] = []
        for index in try sortedIndexes(by: [keys], isReversed: false, in: render) {
            if try groups.last.map({ try keys[$0.first].equals(keys[index], in: render) }) != true {
                groups.append((index, []))
            }
            groups[groups.count - 1].members.append(items[index])
        }
        return .list(try groups.map { try Group.make(label: labels[$0.first], members: $0.members, in: render) })
    }

    private static func extreme(_ wanted: Order) -> Operation {
        .onItems(["case_sensitive", "attribute"]) { items, arguments, render in
            let values = try AttributePath(arguments.given(1, "attribute"), in: render).values(of: items)
            let keys = try keys(values, caseSensitive: arguments.flag(0, "case_sensitive"), in: render)
            guard !items.isEmpty else { return .undefined }
            return items[
                try keys.indices.dropFirst().reduce(0) {
                    try keys[$1].order(to: keys[$0], in: render) == wanted ? $1 : $0
                }]
        }
    }

    private static func unique(_ items: [Value], _ arguments: Arguments, _ render: Render) throws -> Value {
        let values = try AttributePath(arguments.given(1, "attribute"), in: render).values(of: items)
        let keys = try keys(values, caseSensitive: arguments.flag(0, "case_sensitive"), in: render)
        // Keys that are equal fall in one bucket; within a bucket they are compared in full.
        var buckets: [Int: [Value]] = [:]
        var kept: [Value] = []
        for (item, key) in zip(items, keys) {
            try render.spend(4)
            try render.spend(forReading: key)
            let bucket = bucket(of: key)
            guard try !Value.list(buckets[bucket] ?? []).contains(key, in: render) else { continue }
            buckets[bucket, default: []].append(key)
            kept.append(item)
        }
        return .list(kept)
    }

    private static func bucket(of key: Value) -> Int {
        if case .object(let object) = key, object.itemCount == nil { return ObjectIdentifier(object).hashValue }
        return key.string.map { Name($0).code } ?? key.number?.hashValue ?? 0
    }

    /// Binds a filter or a test that is named by one argument and takes those after it.
    private static func bind(
        _ kind: Library.Kind, at position: Int, of arguments: Arguments, in render: Render
    ) throws -> (Value) throws -> Value {
        let name = try render.text(of: arguments.required(position, kind.rawValue))
        let operation = try render.environment.library.operation(name, kind)
        let rest = Arguments(
            positional: Array(arguments.positional.dropFirst(position + 1)), keywords: arguments.keywords)
        try operation.check(name, count: rest.positional.count, keywords: rest.keywords.map(\.0))
        return { item in try render.descend(by: 16) { try operation(item, rest, in: render) } }
    }

    private static func map(_ items: [Value], _ arguments: Arguments, _ render: Render) throws -> Value {
        guard arguments.positional.isEmpty else {
            return .list(try items.map(bind(.filter, at: 0, of: arguments, in: render)))
        }
        let path = try AttributePath(arguments.required(0, "attribute"), in: render)
        return .list(try path.values(of: items, fallback: arguments.given(1, "default")))
    }

    private static func choose(keeping wanted: Bool, byAttribute: Bool) -> Operation {
        .onItems(nil) { items, arguments, render in
            let path = try AttributePath(byAttribute ? arguments.required(0, "attribute") : nil, in: render)
            let position = byAttribute ? 1 : 0
            let test =
                arguments.positional.count > position
                ? try bind(.test, at: position, of: arguments, in: render) : { $0 }
            return .list(try zip(items, path.values(of: items)).filter { try test($0.1).isTruthy == wanted }.map(\.0))
        }
    }
}

/// The `attribute` argument of a filter, such as `author.name` or `0`. With none, it leads to the item itself.
private struct AttributePath {
    private let parts: [(name: Name, index: Int?)]
    private let cost: Int
    private let render: Render

    init(_ path: Value?, in render: Render) throws {
        let text = try path.map { try render.text(of: $0) }
        parts = try text?.pieces(around: ".").map { (Name($0), Int($0)) } ?? []
        cost = parts.count + (text?.utf8.count ?? 0) / Limits.bytesPerStep
        self.render = render
        try render.spend(4 * cost)
    }

    func values(of items: [Value], fallback: Value? = nil) throws -> [Value] {
        guard !parts.isEmpty else { return items }
        try render.spend(items.count * cost)
        return try items.map { item in
            let value = try parts.reduce(item) { value, part in
                try render.spend(forReading: value)
                return try part.index.map { try value.item(.int($0), in: render) } ?? value.attribute(part.name)
            }
            return value.isUndefined ? fallback ?? value : value
        }
    }
}

/// One result of `groupby`: a pair whose halves also have names.
private final class Group: TemplateObject {
    private let contents: Value

    private init(contents: Value) {
        self.contents = contents
    }

    /// `Render.admit` cannot see into an object, so the contents go in a namespace, which the render frees.
    static func make(label: Value, members: [Value], in render: Render) throws -> Value {
        let contents = Namespace(ValueMap([("grouper", label), ("list", try render.admit(.list(members)))]))
        return .object(Group(contents: try render.keep(contents)))
    }

    var itemCount: Int? { 2 }
    func item(at index: Int) -> Value { value(for: index == 0 ? "grouper" : "list") }
    func value(for name: Name) -> Value { contents.attribute(name) }
}
