/// What can follow `is`.
enum BuiltInTests {
    static let all: [String: Operation] = kinds.merging(comparisons) { first, _ in first }

    private static let kinds: [String: Operation] = [
        "boolean": check { if case .bool = $0 { true } else { false } },
        "callable": check { if case .engine(let object) = $0 { object.isCallable } else { false } },
        "defined": check { !$0.isUndefined },
        "divisibleby": Operation(["num"]) { try leaves(0, $0, dividedBy: $1.required(0, "num"), in: $2) },
        "escaped": check { $0.isHTML },
        "even": Operation { try leaves(0, $0, dividedBy: .int(2), in: $2) },
        "false": check { if case .bool(false) = $0 { true } else { false } },
        "falsy": check { !$0.isTruthy },
        "filter": exists(.filter),
        "float": check { $0.isDouble },
        "integer": check { if case .int = $0 { true } else { false } },
        "iterable": check(isIterable),
        "lower": isCased(as: { $0.lowercased() }, not: { $0.uppercased() }),
        "mapping": check { if case .map = $0 { true } else { false } },
        "none": check { $0.isNone },
        "null": check { $0.isNone },
        "number": check { $0.number != nil },
        "odd": Operation { try leaves(1, $0, dividedBy: .int(2), in: $2) },
        "sameas": Operation(["other"]) { input, arguments, render in
            let other = try arguments.required(0, "other")
            return .bool(
                try input.isDouble == other.isDouble && Comparison.strictlyEqual.holds(input, other, in: render))
        },
        "sequence": check(isIterable),
        "string": check { $0.string != nil },
        "test": exists(.test),
        "true": check { if case .bool(true) = $0 { true } else { false } },
        "truthy": check { $0.isTruthy },
        "undefined": check { $0.isUndefined },
        "upper": isCased(as: { $0.uppercased() }, not: { $0.lowercased() }),
    ]

    private static let comparisons: [String: Operation] = [
        "eq": .equal, "equalto": .equal, "==": .equal, "ne": .notEqual, "!=": .notEqual, "in": .within,
        "lt": .less, "lessthan": .less, "<": .less, "le": .lessOrEqual, "<=": .lessOrEqual,
        "gt": .greater, "greaterthan": .greater, ">": .greater, "ge": .greaterOrEqual, ">=": .greaterOrEqual,
    ].mapValues { (comparison: Comparison) in
        Operation(["other"], cost: .constant) { .bool(try comparison.holds($0, $1.required(0, "other"), in: $2)) }
    }

    private static func check(_ holds: @escaping @Sendable (Value) -> Bool) -> Operation {
        Operation(cost: .constant) { input, _, _ in .bool(holds(input)) }
    }

    private static func isIterable(_ value: Value) -> Bool {
        value.isUndefined || value.string != nil || value.length != nil
    }

    private static func exists(_ kind: Library.Kind) -> Operation {
        Operation { input, _, render in .bool(render.environment.library.operations(kind)[input.string ?? ""] != nil) }
    }

    private static func isCased(
        as wanted: @escaping @Sendable (String) -> String, not other: @escaping @Sendable (String) -> String
    ) -> Operation {
        Operation(cost: .perCharacter) { input, _, render in
            let text = try render.text(of: input)
            return .bool(wanted(text) == text && other(text) != text)
        }
    }

    private static func leaves(_ rest: Int, _ value: Value, dividedBy divisor: Value, in render: Render) throws -> Value
    {
        guard value.number != nil else { throw CallFailure("expected a number, found \(value.kindName)") }
        return .bool(try Arithmetic.remainder.apply(value, divisor, in: render).integer == rest)
    }
}
