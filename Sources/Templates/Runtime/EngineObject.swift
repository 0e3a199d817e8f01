import Support

/// A thing that the engine itself gives to templates. Those with state belong to one `Render`, and so to one thread.
package class EngineObject: @unchecked Sendable {
    var kindName: String { "function" }
    var isCallable: Bool { false }

    func attribute(_ name: Name) -> Value { .undefined }

    /// Calls the object and returns its result. For a macro, that is its output.
    func call(_ arguments: Arguments, in render: Render) throws -> Value {
        .html(try TextBuffer.capturing { try write(arguments, in: render, into: &$0) })
    }

    /// Whether the object's result is markup that `write` can send straight to the output.
    var writesOutput: Bool { false }

    func write(_ arguments: Arguments, in render: Render, into output: inout TextBuffer) throws {
        throw CallFailure("cannot call a \(kindName)")
    }

    /// Returns nil if there is no such method.
    func callMethod(_ name: String, _ arguments: Arguments, in render: Render) throws -> Value? { nil }

    /// Lets go of every value and frame, once the page is done. See `Render.keep`.
    func releaseValues() {}
}

final class NativeFunction: EngineObject, @unchecked Sendable {
    private let body: @Sendable (Arguments, Render) throws -> Value

    init(_ body: @escaping @Sendable (Arguments, Render) throws -> Value) {
        self.body = body
    }

    override var isCallable: Bool { true }

    override func call(_ arguments: Arguments, in render: Render) throws -> Value {
        try render.spend(2)
        for argument in arguments.positional { try render.spend(forReading: argument) }
        return try body(arguments, render)
    }
}

/// What `namespace()` makes: attributes that can be set from inside a loop.
final class Namespace: EngineObject, @unchecked Sendable {
    var attributes: ValueMap

    init(_ attributes: ValueMap) {
        self.attributes = attributes
    }

    override var kindName: String { "namespace" }
    override func attribute(_ name: Name) -> Value { attributes[name: name] ?? .undefined }
    override func releaseValues() { attributes = ValueMap() }
}

/// An imported template, whose attributes are the macros and variables of its top level.
final class Module: EngineObject, @unchecked Sendable {
    private var exports: Context?

    init(_ exports: Context) {
        self.exports = exports
    }

    override var kindName: String { "template" }

    override func attribute(_ name: Name) -> Value {
        guard let exports, let place = exports.scope.index.place(of: name) else { return .undefined }
        return exports.frame.slots[exports.scope.firstSlot + place]
    }

    override func releaseValues() { exports = nil }
}

/// `super`, `self` or `self.name`. With no name it stands for all the blocks.
final class BlockReference: EngineObject, @unchecked Sendable {
    private let name: Name?
    private let level: Int
    private let lineage: Lineage
    private var context: Context?

    init(_ name: Name?, from level: Int, of lineage: Lineage, in context: Context?) {
        self.name = name
        self.level = level
        self.lineage = lineage
        self.context = context
    }

    override var kindName: String { name == nil ? "template" : "block" }
    override var isCallable: Bool { name != nil }
    override var writesOutput: Bool { true }

    override func write(_ arguments: Arguments, in render: Render, into output: inout TextBuffer) throws {
        guard let name else { return try super.write(arguments, in: render, into: &output) }
        try lineage.runBlock(name, from: level, in: context, render: render, into: &output)
    }

    override func callMethod(_ name: String, _ arguments: Arguments, in render: Render) throws -> Value? {
        guard self.name == nil else { return nil }
        return try BlockReference(Name(name), from: 0, of: lineage, in: context).call(arguments, in: render)
    }

    override func releaseValues() { context = nil }
}
