/// Filters that pick from or reshape a list or a map, without looking into its items.
enum ListFilters {
    static let all: [String: Operation] = [
        "attr": Operation(["name"], cost: .constant) { try $0.item($1.required(0, "name"), in: $2) },
        "batch": .onItems(["linecount", "fill_with"], batch),
        "count": length,
        "d": fallback,
        "default": fallback,
        "first": Operation(cost: .constant) { try item(at: 0, of: $0, in: $2) },
        "items": Operation { input, _, _ in .list(try input.asMap().items) },
        "last": Operation(cost: .constant) { try item(at: -1, of: $0, in: $2) },
        "length": length,
        "list": .onItems { items, _, _ in .list(items) },
        "reverse": Operation(cost: .perCharacter) { input, _, render in
            if let text = input.string { return input.withText(String(text.reversed())) }
            switch try input.iterated(in: render) {
            case .stored(let items): return .list(items.reversed())
            case .lazy(let list as ReversedList, _): return .object(list.base)
            case .lazy(let list, let count): return .object(ReversedList(base: list, count: count))
            }
        },
        "slice": .onItems(["slices", "fill_with"], columns),
    ]

    private static let length = Operation(cost: .constant) { input, _, render in
        try render.spend(forReading: input)
        guard let length = input.isMissing ? 0 : input.length else {
            throw CallFailure("\(input.kindName) has no length")
        }
        return .int(length)
    }

    private static let fallback = Operation(["default_value", "boolean"], cost: .constant) { input, arguments, _ in
        let fallsBack = input.isUndefined || (!input.isTruthy && arguments.flag(1, "boolean"))
        return fallsBack ? arguments[0, "default_value"] ?? .string("") : input
    }

    private static func item(at index: Int, of input: Value, in render: Render) throws -> Value {
        if let text = input.string {
            return (index == 0 ? text.first : text.last).map { .string(String($0)) } ?? .undefined
        }
        let items = try input.iterated(in: render)
        return (index == 0 ? items.first : items.last) ?? .undefined
    }

    private static func positiveCount(_ arguments: Arguments, _ name: String) throws -> Int {
        let count = try arguments.size(0, name)
        guard count > 0 else { throw CallFailure("'\(name)' must be at least 1") }
        return count
    }

    private static func batch(_ items: [Value], _ arguments: Arguments, _ render: Render) throws -> Value {
        let size = try positiveCount(arguments, "linecount")
        return .list(
            try stride(from: 0, to: items.count, by: size).map { start in
                var row = Array(items[start..<min(start + size, items.count)])
                if let filler = arguments.given(1, "fill_with") {
                    try Limits.checkList(count: size)
                    row += repeatElement(filler, count: size - row.count)
                }
                return .list(row)
            })
    }

    private static func columns(_ items: [Value], _ arguments: Arguments, _ render: Render) throws -> Value {
        let count = try positiveCount(arguments, "slices")
        try Limits.checkList(count: count)
        let (size, longer) = items.count.quotientAndRemainder(dividingBy: count)
        let filler = arguments.given(1, "fill_with").map { [$0] } ?? []
        return .list(
            (0..<count).map { column in
                let start = column * size + min(column, longer)
                return .list(
                    column < longer ? Array(items[start...start + size]) : items[start..<start + size] + filler)
            })
    }
}

private final class ReversedList: TemplateObject {
    let base: any TemplateObject
    private let count: Int

    init(base: any TemplateObject, count: Int) {
        self.base = base
        self.count = count
    }

    var itemCount: Int? { count }
    func value(for name: Name) -> Value { .undefined }
    func item(at index: Int) -> Value { base.item(at: count - 1 - index) }
}

extension Value {
    /// A missing value counts as an empty map.
    func asMap() throws -> ValueMap {
        if case .map(let map) = self { return map }
        guard isMissing else { throw CallFailure("expected a map, found \(kindName)") }
        return ValueMap()
    }

    func asPair() throws -> (Value, Value) {
        guard let items = listItems, items.count == 2 else { throw CallFailure("expected pairs of a key and a value") }
        return (items[0], items[1])
    }
}
