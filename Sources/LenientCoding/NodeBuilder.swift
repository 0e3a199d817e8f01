import Support

/// Turns parser events into a located tree, resolving aliases and merge keys within fixed limits.
struct NodeBuilder {
    static let depthLimit: Int = 64
    /// Values in a document once its aliases are expanded; every 64 bytes of text count as one more.
    static let sizeLimit: Int = 1_000_000

    private struct Subtree {
        var node: Node
        var size: Int
        var depth: Int
    }

    private struct Collection {
        let isMap: Bool
        let anchor: String?
        let start: Int
        var children: [Node] = []
        var size: Int = 1
        var depth: Int = 0
    }

    private var lines: RepairedYAML
    private var open: [Collection] = []
    private var anchors: [String: Subtree] = [:]
    private var size: Int = 0
    private var root: Node?
    private var warnings: [Diagnostic] = []

    static func build(_ lines: RepairedYAML, warnings: inout [Diagnostic]) throws(YAMLEvents.Failure) -> Node? {
        var builder = NodeBuilder(lines: lines)
        try YAMLEvents.read(lines.text) { event throws(YAMLEvents.Failure) in try builder.handle(event) }
        warnings += builder.warnings
        return builder.root
    }

    private mutating func handle(_ event: YAMLEvents.Event) throws(YAMLEvents.Failure) {
        let start = lines.offset(of: event.start)
        switch event.kind {
        case .documentStart:
            return
        case .scalar(let text, let isQuoted):
            let isEmpty =
                !isQuoted && (text.isEmpty || text == "~" || text == "null" || text == "Null" || text == "NULL")
            let location = lines.file.location(start..<max(start, lines.offset(of: event.end)))
            let node = Node(
                isEmpty ? .empty : .scalar(Self.withoutControls(text, isQuoted), isQuoted: isQuoted), at: location)
            if !isQuoted { warnOfSwallowedItem(in: event) }
            size += 1 + text.utf8.count / 64
            try add(
                Subtree(node: node, size: 1 + text.utf8.count / 64, depth: 0), anchor: event.anchor, at: event.start)
        case .alias:
            guard let target = anchors[event.anchor ?? ""] else {
                throw .init(problem: "this alias names no earlier anchor", mark: event.start)
            }
            size += target.size
            try add(target, anchor: nil, at: event.start)
        case .listStart, .mapStart:
            guard open.count < Self.depthLimit else { throw Self.tooDeep(at: event.start) }
            let isMap = if case .mapStart = event.kind { true } else { false }
            size += 1
            open.append(Collection(isMap: isMap, anchor: event.anchor, start: start))
        case .end:
            guard let closed = open.popLast() else { return }
            let isBracketed = event.end.column > event.start.column
            let end = isBracketed ? lines.offset(of: event.end) : closed.children.last?.location.range.upperBound
            let node = Node(
                closed.isMap ? .map(entries(from: closed.children)) : .list(closed.children),
                at: lines.file.location(closed.start..<max(closed.start, end ?? 0)))
            try add(
                Subtree(node: node, size: closed.size, depth: closed.depth + 1), anchor: closed.anchor, at: event.start)
        }
    }

    /// YAML joins an item that is indented too far to the text above it. Hexo makes an address of the joined text, so
    /// that reading stays.
    private mutating func warnOfSwallowedItem(in scalar: YAMLEvents.Event) {
        let laterLines = stride(from: scalar.start.line + 1, through: scalar.end.line, by: 1)
        guard let dash = laterLines.compactMap({ lines.dash(startingLine: $0) }).first else { return }
        warnings.append(
            .warning(
                "this line is read as part of the text above it, not as an item", at: lines.file.location(at: dash),
                help: "line up the dashes of a list, or put quotes round text"))
    }

    private mutating func add(_ subtree: Subtree, anchor: String?, at mark: YAMLEvents.Mark) throws(YAMLEvents.Failure)
    {
        guard size <= Self.sizeLimit else {
            throw .init(
                problem: "there are more than \(Self.sizeLimit) values", mark: mark,
                help: "use fewer aliases, or split the file")
        }
        guard open.count + subtree.depth <= Self.depthLimit else { throw Self.tooDeep(at: mark) }
        if let anchor { anchors[anchor] = subtree }
        guard let last = open.indices.last else {
            guard root?.isEmpty ?? true || subtree.node.isEmpty else {
                throw .init(
                    problem: "a second document follows the first", mark: mark, help: "remove the --- line between them"
                )
            }
            if !subtree.node.isEmpty { root = subtree.node }
            return
        }
        open[last].children.append(subtree.node)
        open[last].size += subtree.size
        open[last].depth = max(open[last].depth, subtree.depth)
    }

    private mutating func entries(from children: [Node]) -> [Node.Entry] {
        var (entries, inherited): ([Node.Entry], [Node.Entry]) = ([], [])
        var places: [String: Int] = [:]
        let isSmall = children.count < 32
        func place(of key: String) -> Int? { isSmall ? entries.firstIndex { $0.key == key } : places[key] }
        for index in stride(from: 1, to: children.count, by: 2) {
            let (key, value) = (children[index - 1], children[index])
            let name = (key.text ?? lines.file.text(in: key.location.range)).cleanedName
            if name == "<<" {
                inherited += value.items.flatMap(\.entries)
            } else if let earlier = place(of: name) {
                guard !value.isEmpty else { continue }
                if !entries[earlier].value.isEmpty, value.text == nil || value.text != entries[earlier].value.text {
                    warnings.append(
                        .warning(
                            "'\(name)' is given twice; this one is used", at: key.location, help: "remove one of them"))
                }
                entries[earlier].value = value
            } else {
                if !isSmall { places[name] = entries.count }
                entries.append(Node.Entry(key: name, keyRange: key.location.range, value: value))
            }
        }
        guard !inherited.isEmpty else { return entries }
        var keys = Set(entries.map(\.key))
        return entries + inherited.filter { keys.insert($0.key).inserted }
    }

    /// Escapes in a quoted string can spell characters that no page or feed may hold.
    static func withoutControls(_ text: String, _ isQuoted: Bool) -> String {
        func isForbidden(_ scalar: Unicode.Scalar) -> Bool {
            scalar.value < 0x20 && scalar != "\n" && scalar != "\t" || scalar.value | 1 == 0xFFFF
        }
        guard isQuoted, text.unicodeScalars.contains(where: isForbidden) else { return text }
        return String(String.UnicodeScalarView(text.unicodeScalars.filter { !isForbidden($0) }))
    }

    private static func tooDeep(at mark: YAMLEvents.Mark) -> YAMLEvents.Failure {
        .init(problem: "values are nested more than \(depthLimit) deep", mark: mark, help: "flatten the structure")
    }
}
