import Support

/// How a statement ended.
enum Flow {
    case proceed, nextItem, leaveLoop
}

typealias Evaluate = @Sendable (Frame) throws -> Value
typealias Execute = @Sendable (Frame, inout TextBuffer) throws -> Flow

/// The code of a template's top level or of a block, which reads its context into slots as it starts.
struct Routine: Sendable {
    struct Input: Sendable {
        let name: Name
        let slot: Int
        /// The global of that name, for when the context does not have it.
        let fallback: Value
    }

    let inputs: [Input]
    /// The variables set at the top level.
    let scope: Scope
    let slotCount: Int
    let height: Int
    let body: Execute

    /// Returns the variables as the routine left them.
    @discardableResult
    func run(
        in context: Context?, lineage: Lineage?, render: Render, into output: inout TextBuffer,
        prepare: (Frame) throws -> Void = { _ in }
    ) throws -> Context {
        try render.spend(8 + slotCount)
        let frame = Frame(slotCount: slotCount, render: render, context: context, lineage: lineage)
        for input in inputs { frame.slots[input.slot] = try context?.value(for: input.name) ?? input.fallback }
        try prepare(frame)
        try render.descend(by: height) { _ = try body(frame, &output) }
        return Context(frame: frame, scope: scope)
    }
}

struct CompiledBlock: Sendable {
    let routine: Routine
    /// Where `super` goes, if the block uses it.
    let superSlot: Int?
    let isRequired: Bool
}

final class CompiledTemplate: Sendable {
    let name: String
    private let routine: Routine
    private let blockNames: NameIndex
    private let blocks: [CompiledBlock]
    private let needsLineage: Bool

    init(name: String, routine: Routine, blocks: [(name: Name, block: CompiledBlock)], needsLineage: Bool) {
        self.name = name
        self.routine = routine
        blockNames = NameIndex(blocks.map(\.name))
        self.blocks = blocks.map(\.block)
        self.needsLineage = needsLineage
    }

    func block(named name: Name) -> CompiledBlock? {
        blockNames.place(of: name).map { blocks[$0] }
    }

    /// Runs the template and then each one that it extends. Returns the variables that it set at its top level.
    @discardableResult
    func run(in context: Context?, render: Render, into output: inout TextBuffer) throws -> Context {
        let lineage = needsLineage ? Lineage(self) : nil
        let own = try routine.run(in: context, lineage: lineage, render: render, into: &output)
        var latest = own
        while let parent = lineage?.takeParent() {
            latest = try parent.routine.run(in: latest, lineage: lineage, render: render, into: &output)
        }
        return own
    }
}

/// A running template and those that it has extended so far, which between them supply its blocks.
final class Lineage {
    private var templates: [CompiledTemplate]
    /// Whether the running template has named its parent, after which it prints nothing itself.
    private(set) var isExtending: Bool = false

    init(_ template: CompiledTemplate) {
        templates = [template]
    }

    func extend(_ parent: CompiledTemplate) throws {
        guard !isExtending else { throw CallFailure("a template can extend only one other") }
        guard !templates.contains(where: { $0 === parent }) else {
            let names = (templates + [parent]).map(\.name).joined(separator: " extends ")
            throw CallFailure("templates extend each other in a circle: \(names)")
        }
        templates.append(parent)
        isExtending = true
    }

    func takeParent() -> CompiledTemplate? {
        defer { isExtending = false }
        return isExtending ? templates.last : nil
    }

    /// Runs the first definition of a block, looking from the template at `level` towards the base.
    func runBlock(_ name: Name, from level: Int, in context: Context?, render: Render, into output: inout TextBuffer)
        throws
    {
        for level in level..<templates.count {
            guard let block = templates[level].block(named: name) else { continue }
            guard !block.isRequired else { throw CallFailure("the required block '\(name.text)' is not filled in") }
            try block.routine.run(in: context, lineage: self, render: render, into: &output) { frame in
                guard let slot = block.superSlot else { return }
                frame.slots[slot] = try render.keep(BlockReference(name, from: level + 1, of: self, in: context))
            }
            return
        }
        throw CallFailure("there is no \(level > 0 ? "inherited " : "")block named '\(name.text)'")
    }
}
