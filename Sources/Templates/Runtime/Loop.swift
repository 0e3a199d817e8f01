import Support

/// The code of a `for` statement.
struct CompiledLoop: Sendable {
    let assign: Assign
    /// Whether the target is two names, which makes a map give its keys and values.
    let takesPairs: Bool
    let condition: Evaluate?
    /// Where `loop` goes, if the body uses it.
    let loopSlot: Int?
    let body: Execute
    let otherwise: Execute
    /// A recursive loop has a frame of its own.
    let ownFrame: (slotCount: Int, height: Int)?

    func run(over value: Value, depth: Int = 0, in frame: Frame, into output: inout TextBuffer) throws -> Flow {
        guard let ownFrame else { return try visit(value, depth: 0, in: frame, outer: nil, into: &output) }
        try frame.render.descend(by: ownFrame.height) {
            _ = try visit(
                value, depth: depth, in: frame.child(slotCount: ownFrame.slotCount), outer: frame, into: &output)
        }
        return .proceed
    }

    private func visit(_ value: Value, depth: Int, in frame: Frame, outer: Frame?, into output: inout TextBuffer) throws
        -> Flow
    {
        let items = try items(of: value, in: frame)
        guard !items.isEmpty else { return try otherwise(frame, &output) }
        var loop: Loop?
        if let loopSlot {
            let state = Loop(over: items, depth: depth, recursion: outer.map { (self, $0) })
            frame.slots[loopSlot] = try frame.render.keep(state)
            loop = state
        }
        for index in items.indices {
            loop?.index = index
            try assign(items[index], frame)
            if try body(frame, &output) == .leaveLoop { break }
        }
        return .proceed
    }

    private func items(of value: Value, in frame: Frame) throws -> ItemList {
        var value = value
        if takesPairs, case .map(let map) = value {
            try frame.render.spend(4 * map.count)
            value = .list(map.items)
        }
        let items = try value.iterated(in: frame.render)
        guard let condition else { return items }
        return .stored(
            try items.filter { item in
                try assign(item, frame)
                return try condition(frame).isTruthy
            })
    }
}

/// The `loop` variable.
final class Loop: EngineObject, @unchecked Sendable {
    @exclusivity(unchecked) var index = 0
    private var items: ItemList
    private let count: Int
    private let depth: Int
    private var recursion: (code: CompiledLoop, frame: Frame)?
    private var lastSeen = Value.undefined

    private static let fields = FieldTable<Loop>([
        "index": { .int($0.index + 1) },
        "index0": { .int($0.index) },
        "revindex": { .int($0.count - $0.index) },
        "revindex0": { .int($0.count - $0.index - 1) },
        "first": { .bool($0.index == 0) },
        "last": { .bool($0.index == $0.count - 1) },
        "length": { .int($0.count) },
        "depth": { .int($0.depth + 1) },
        "depth0": { .int($0.depth) },
        "previtem": { $0.item(at: $0.index - 1) },
        "nextitem": { $0.item(at: $0.index + 1) },
    ])

    init(over items: ItemList, depth: Int, recursion: (code: CompiledLoop, frame: Frame)?) {
        self.items = items
        count = items.count
        self.depth = depth
        self.recursion = recursion
    }

    private func item(at index: Int) -> Value {
        items.indices.contains(index) ? items[index] : .undefined
    }

    override var kindName: String { "loop" }
    override var isCallable: Bool { true }
    override var writesOutput: Bool { true }
    override func attribute(_ name: Name) -> Value { Self.fields.value(for: name, of: self) ?? .undefined }

    override func write(_ arguments: Arguments, in render: Render, into output: inout TextBuffer) throws {
        guard let recursion else {
            throw CallFailure("this loop cannot call itself", help: "add 'recursive' at the end of the 'for' tag")
        }
        _ = try recursion.code.run(
            over: arguments.required(0, "items"), depth: depth + 1, in: recursion.frame, into: &output)
    }

    override func callMethod(_ name: String, _ arguments: Arguments, in render: Render) throws -> Value? {
        switch name {
        case "cycle":
            guard !arguments.positional.isEmpty else { throw CallFailure("'cycle' needs at least one value") }
            return arguments.positional[index % arguments.positional.count]
        case "changed":
            defer { lastSeen = .list(arguments.positional) }
            return .bool(try !lastSeen.equals(.list(arguments.positional), in: render))
        default:
            return nil
        }
    }

    override func releaseValues() {
        items = .stored([])
        recursion = nil
        lastSeen = .undefined
    }
}
