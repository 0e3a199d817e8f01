import Support

/// Turns a syntax tree into closures, with variables resolved to slots and filters bound.
final class Compiler {
    /// The slots of the template, block or macro being compiled.
    final class Layout {
        let parent: Layout?
        var slotCount = 0
        var usedSlots: Set<Int> = []
        /// The slots of the names that come from the context. Only a layout without a parent has any.
        var inputs: [(name: Name, slot: Int)] = []
        var inputSlots: [Name: Int] = [:]
        var depth = 0
        /// The greatest `depth`, which stands for the stack that running the code takes.
        var height = 0

        init(parent: Layout?) {
            self.parent = parent
        }

        /// Includes the calls that it takes to start running.
        var callHeight: Int { height + 4 }
    }

    /// What depends on the statements around the one being compiled.
    struct Surroundings {
        var layout = Layout(parent: nil)
        var scope: Scope?
        var escapes = true
        var isInLoop = false
        var isInBlock = false
        /// Outside everything but `if`.
        var isAtTopLevel = true
        /// Whether an `extends` may have run, which silences what follows it.
        var followsExtends = false
    }

    let name: String
    let library: Library
    let escaping: Escaping
    private let source: SourceFile
    var surroundings: Surroundings = Surroundings()
    var blocks: [(name: Name, block: CompiledBlock)] = []
    var blockNames: Set<String> = []
    var needsLineage: Bool = false
    /// The steps that the statements compiled since the innermost body began take to run.
    var cost: Int = 0

    static func compile(_ source: SourceFile, named name: String, library: Library, escaping: Escaping)
        throws(Diagnostic)
        -> CompiledTemplate
    {
        do throws(SyntaxError) {
            let bytes = source.bytes
            guard bytes.count <= Limits.sourceBytes else {
                throw SyntaxError(message: "this template is larger than \(Limits.sourceBytes >> 20) MB", range: 0..<0)
            }
            let compiler = Compiler(source: source, name: name, library: library, escaping: escaping)
            let routine = try compiler.routine(Parser.parse(bytes), at: 0..<0)
            return CompiledTemplate(
                name: name, routine: routine, blocks: compiler.blocks, needsLineage: compiler.needsLineage)
        } catch {
            throw .error(error.message, at: source.location(error.range), help: error.help)
        }
    }

    private init(source: SourceFile, name: String, library: Library, escaping: Escaping) {
        self.escaping = escaping
        self.source = source
        self.name = name
        self.library = library
    }

    func place(_ range: Range<Int>) -> SourceLocation {
        source.location(range)
    }

    /// Compiles something whose changes to the surroundings end with it.
    func isolated<Code>(_ compile: () throws(SyntaxError) -> Code) throws(SyntaxError) -> Code {
        let outer = surroundings
        defer { surroundings = outer }
        surroundings.isAtTopLevel = false
        return try compile()
    }

    /// Counts the cost and depth of one node of the tree, until `leaveNode`. A generic function that took a closure
    /// would wrap all compiled code in conversion thunks.
    func enterNode() {
        let layout = surroundings.layout
        cost += 1
        layout.depth += 1
        layout.height = max(layout.height, layout.depth)
    }

    func leaveNode() {
        surroundings.layout.depth -= 1
    }

    /// Compiles a template's top level or a block's body, in a fresh layout.
    func routine(_ statements: [Statement], at range: Range<Int>) throws(SyntaxError) -> Routine {
        let layout = surroundings.layout
        let scope = openScope(statements.flatMap(\.assignedVariables).uniqued)
        layout.inputs = scope.index.names.enumerated().map { ($1, $0) }
        let body = try body(statements, at: range)
        let inputs = layout.inputs.map {
            Routine.Input(name: $0.name, slot: $0.slot, fallback: library.globals[$0.name.text] ?? .undefined)
        }
        return Routine(inputs: inputs, scope: scope, slotCount: layout.slotCount, height: layout.callHeight, body: body)
    }

    // MARK: Variables

    @discardableResult
    func openScope(_ names: [String], startsFrame: Bool = false) -> Scope {
        if startsFrame {
            surroundings.layout = Layout(parent: surroundings.layout)
            surroundings.isInLoop = false
        }
        let scope = Scope(
            names: names.map { Name($0) }, firstSlot: surroundings.layout.slotCount, parent: surroundings.scope,
            startsFrame: startsFrame)
        surroundings.layout.slotCount += names.count
        surroundings.scope = scope
        return scope
    }

    /// Compiles statements whose `set`s end with them. Until it is set, each such variable has its outer value.
    func scopedBody(_ statements: [Statement], at range: Range<Int>) throws(SyntaxError) -> Execute {
        let outer = surroundings
        defer { surroundings = outer }
        surroundings.isAtTopLevel = false
        let names = statements.flatMap(\.assignedVariables).uniqued
        guard !names.isEmpty else { return try body(statements, at: range) }
        let outerSlots = names.map(slot(of:))
        let firstSlot = openScope(names).firstSlot
        let body = try body(statements, at: range, extraCost: names.count)
        return { frame, output in
            for (offset, outer) in outerSlots.enumerated() {
                frame.slots[firstSlot + offset] = frame.address(of: outer).pointee
            }
            return try body(frame, &output)
        }
    }

    /// The slot of a variable that some scope declares.
    func declaredSlot(of name: Name) -> Slot? {
        var (layout, hops) = (surroundings.layout, 0)
        var next = surroundings.scope
        while let scope = next {
            if let place = scope.index.place(of: name) {
                layout.usedSlots.insert(scope.firstSlot + place)
                return Slot(hops: hops, index: scope.firstSlot + place)
            }
            if scope.startsFrame, let parent = layout.parent { (layout, hops) = (parent, hops + 1) }
            next = scope.parent
        }
        return nil
    }

    /// The slot of any variable. One that no scope declares becomes an input of the template or block.
    func slot(of text: String) -> Slot {
        let name = Name(text)
        if let slot = declaredSlot(of: name) { return slot }
        let (layout, hops) = root
        if let index = layout.inputSlots[name] { return Slot(hops: hops, index: index) }
        layout.inputSlots[name] = layout.slotCount
        layout.inputs.append((name, layout.slotCount))
        layout.slotCount += 1
        return Slot(hops: hops, index: layout.slotCount - 1)
    }

    /// The slot of one of the innermost scope's variables, if any code has used it.
    func usedSlot(of name: Name) -> Int? {
        guard let scope = surroundings.scope, let place = scope.index.place(of: name) else { return nil }
        return surroundings.layout.usedSlots.contains(scope.firstSlot + place) ? scope.firstSlot + place : nil
    }

    /// The template or block that the current code is in, and how many macros lie between.
    private var root: (layout: Layout, hops: Int) {
        var (layout, hops) = (surroundings.layout, 0)
        while let parent = layout.parent { (layout, hops) = (parent, hops + 1) }
        return (layout, hops)
    }

    /// Code that gives all the variables that are visible here.
    func visibleContext() -> @Sendable (Frame) -> Context? {
        _ = declaredSlot(of: "loop")
        let scope = surroundings.scope
        return { frame in scope.map { Context(frame: frame, scope: $0) } }
    }

    /// Code that gives what a block sees from here: the variables of the templates' top levels.
    func blockContext() -> @Sendable (Frame) -> Context? {
        let hops = root.hops
        if surroundings.isInBlock { return { $0.ancestor(hops).context } }
        var outermost = surroundings.scope
        while let parent = outermost?.parent { outermost = parent }
        return { [outermost] frame in outermost.map { Context(frame: frame.ancestor(hops), scope: $0) } }
    }
}

extension [String] {
    var uniqued: [String] {
        var seen: Set<String> = []
        return filter { seen.insert($0).inserted }
    }
}
