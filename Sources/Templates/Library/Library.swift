import Support

/// A filter, a test or a method: something applied to an input, with arguments.
struct Operation: Sendable {
    enum Cost {
        /// Hands back something that exists already, or pays for itself.
        case constant
        /// Passes over its input at about the speed of a copy.
        case bulk
        /// Looks at each character of its input.
        case perCharacter
    }

    typealias Body = @Sendable (Value, Arguments, Render) throws -> Value

    /// Nil if it takes any arguments.
    private let parameters: [String]?
    private let cost: Cost
    private let body: Body

    init(_ parameters: [String]? = [], cost: Cost = .bulk, _ body: @escaping Body) {
        self.parameters = parameters
        self.cost = cost
        self.body = body
    }

    /// An operation from text to text that leaves safe markup safe.
    static func onText(
        _ parameters: [String] = [], cost: Cost = .perCharacter,
        _ body: @escaping @Sendable (String, Arguments) throws -> String
    ) -> Operation {
        Operation(parameters, cost: cost) { input, arguments, render in
            input.withText(try body(render.text(of: input), arguments))
        }
    }

    /// An operation on all the items of a list.
    static func onItems(
        _ parameters: [String]? = [], _ body: @escaping @Sendable ([Value], Arguments, Render) throws -> Value
    ) -> Operation {
        Operation(parameters) { input, arguments, render in
            let items = try input.iterated(in: render)
            try render.spend(items.count)
            if case .stored(let stored) = items { return try body(stored, arguments, render) }
            return try body(Array(items), arguments, render)
        }
    }

    func check(_ name: String, count: Int, keywords: [String]) throws(CallFailure) {
        guard let parameters else { return }
        if count > parameters.count { throw tooManyArguments(for: name, most: parameters.count, given: count) }
        if let unknown = keywords.first(where: { !parameters.contains($0) }) {
            throw unknownArgument(unknown, for: name, parameters: parameters)
        }
    }

    func callAsFunction(_ input: Value, _ arguments: Arguments, in render: Render) throws -> Value {
        guard cost != .constant else { return try body(input, arguments, render) }
        var bytes = input.string?.utf8.count ?? 0
        for argument in arguments.positional { bytes += argument.string?.utf8.count ?? 0 }
        for (_, argument) in arguments.keywords { bytes += argument.string?.utf8.count ?? 0 }
        try render.spend(2 + bytes / (cost == .bulk ? Limits.bytesPerStep : 2))
        return try render.admit(body(input, arguments, render))
    }
}

/// Everything that an environment's templates can refer to by name. The host's names win over the built-in ones.
final class Library: Sendable {
    enum Kind: String {
        case filter, test
    }

    static let builtInFilters: [String: Operation] = [
        TextFilters.all, MarkupFilters.all, NumberFilters.all, ListFilters.all, QueryFilters.all,
    ].reduce(into: [:]) { $0.merge($1) { first, _ in first } }

    let globals: [String: Value]
    let functionNames: [String]
    private let filters: [String: Operation]

    init(globals: [String: Value], filters: [String: Filter], functions: [String: Function]) {
        let functions = BuiltInFunctions.all.merging(functions.mapValues(Value.function)) { $1 }
        functionNames = functions.keys.sorted()
        self.globals = functions.merging(globals) { $1 }
        let hostFilters = filters.mapValues { filter in
            Operation(nil) { input, arguments, _ in try filter(input, arguments) }
        }
        self.filters = Self.builtInFilters.merging(hostFilters) { $1 }
    }

    func operations(_ kind: Kind) -> [String: Operation] {
        kind == .filter ? filters : BuiltInTests.all
    }

    func operation(_ name: String, _ kind: Kind) throws(CallFailure) -> Operation {
        if let operation = operations(kind)[name] { return operation }
        throw CallFailure("unknown \(kind) '\(name)'", help: suggestion(for: name, in: operations(kind).keys.sorted()))
    }
}

func tooManyArguments(for name: String, most: Int, given: Int) -> CallFailure {
    let allowed = most == 0 ? "no arguments" : most == 1 ? "at most 1 argument" : "at most \(most) arguments"
    return CallFailure("'\(name)' takes \(allowed), but is given \(given)")
}

func unknownArgument(_ keyword: String, for name: String, parameters: [String]) -> CallFailure {
    CallFailure("'\(name)' has no argument named '\(keyword)'", help: suggestion(for: keyword, in: parameters))
}
