/// The variables that one part of a template declares, such as a loop's body, and the slots that hold them.
/// The compiler resolves names through scopes; at run time only included templates and blocks do, once on entry.
final class Scope: Sendable {
    let index: NameIndex
    let firstSlot: Int
    let parent: Scope?
    /// Whether `parent` belongs to the enclosing frame, as it does for a macro's parameters.
    let startsFrame: Bool

    init(names: [Name], firstSlot: Int, parent: Scope?, startsFrame: Bool) {
        index = NameIndex(names)
        self.firstSlot = firstSlot
        self.parent = parent
        self.startsFrame = startsFrame
    }

    /// Looks outwards from this scope, whose variables are in `frame`.
    func value(for name: Name, in frame: Frame) throws -> Value? {
        if let place = index.place(of: name) { return frame.slots[firstSlot + place] }
        try frame.render.spend(1)
        guard let parent else { return try frame.context?.value(for: name) }
        return try parent.value(for: name, in: startsFrame ? frame.ancestor(1) : frame)
    }
}

/// Where a variable lives: `hops` frames out from the current one.
struct Slot {
    let hops: Int
    let index: Int
}

/// The variables that a template or a block is given: those that are visible at some point of another.
struct Context {
    let frame: Frame
    let scope: Scope

    func value(for name: Name) throws -> Value? { try scope.value(for: name, in: frame) }
}

/// The variables of one running template, block or macro.
final class Frame {
    let slots: UnsafeMutablePointer<Value>
    private let slotCount: Int
    let render: Render
    /// For a macro, the frame in which it was defined.
    private let parent: Frame?
    /// For a template or a block, what it was given.
    let context: Context?
    /// Nil unless the template takes part in inheritance.
    let lineage: Lineage?

    init(slotCount: Int, render: Render, parent: Frame? = nil, context: Context? = nil, lineage: Lineage? = nil) {
        slots = .allocate(capacity: slotCount)
        slots.initialize(repeating: .undefined, count: slotCount)
        self.slotCount = slotCount
        self.render = render
        self.parent = parent
        self.context = context
        self.lineage = lineage
    }

    deinit {
        slots.deinitialize(count: slotCount).deallocate()
    }

    func child(slotCount: Int) throws -> Frame {
        try render.spend(4 + slotCount)
        return Frame(slotCount: slotCount, render: render, parent: self, lineage: lineage)
    }

    func ancestor(_ hops: Int) -> Frame {
        var frame = self
        for _ in 0..<hops { frame = frame.parent ?? frame }
        return frame
    }

    func address(of slot: Slot) -> UnsafeMutablePointer<Value> {
        (slot.hops == 0 ? slots : ancestor(slot.hops).slots) + slot.index
    }
}
