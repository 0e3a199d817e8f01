import Support

/// Adds the paragraphs and line breaks that WordPress adds when it shows a text.
struct Paragraphs {
    private static let containers: Set<String> = ["div", "li", "td", "dd", "section", "article", "center", "details"]
    private static let verbatim: Set<String> = ["pre", "script", "style", "textarea", "svg", "math", HTMLNode.math]
    private static let withoutBreaks: Set<String> = ["select", "object", "video", "audio", "iframe", "picture"]

    /// In a text of blocks a newline is only a space.
    let breaksLines: Bool

    /// Unless `always`, a single run of words stays bare.
    func wrapping(_ nodes: [HTMLNode], always: Bool = true) -> [HTMLNode] {
        var groups: [(nodes: [HTMLNode], isRun: Bool)] = []
        var run: [HTMLNode] = []
        var hasBlankLine = false
        func endRun() {
            let words = Self.trimmed(run)
            if !words.isEmpty { groups.append((words.flatMap(withBreaks), true)) }
            run = []
        }
        for node in nodes {
            if node.isText {
                for (place, part) in Self.parts(of: node.text).enumerated() {
                    if place > 0 { endRun() }
                    hasBlankLine = hasBlankLine || place > 0
                    run.append(HTMLNode(text: part))
                }
            } else if node.isBlock || node.holdsBlock {
                endRun()
                groups.append((withBreaks(node), false))
            } else {
                run.append(node)
            }
        }
        endRun()
        let wraps = always || hasBlankLine && breaksLines
        return groups.flatMap { $0.isRun && wraps ? [HTMLNode(name: "p", children: $0.nodes)] : $0.nodes }
    }

    private func withBreaks(_ node: HTMLNode) -> [HTMLNode] {
        if node.isText {
            guard breaksLines else { return [node] }
            let lines = node.text.pieces(separatedBy: "\n", keepingEmpty: true).map { [HTMLNode(text: $0)] }
            return Array(lines.joined(separator: [HTMLNode(name: "br")]))
        }
        guard !Self.verbatim.contains(node.name), !Self.withoutBreaks.contains(node.name) else { return [node] }
        var element = node
        if node.name == "blockquote" || Self.containers.contains(node.name) || node.children.contains(where: \.isBlock)
        {
            element.children = wrapping(node.children, always: node.name == "blockquote")
        } else {
            element.children = (node.isBlock ? Self.trimmed(node.children) : node.children).flatMap(withBreaks)
        }
        return [element]
    }

    /// The pieces between blank lines.
    private static func parts(of text: String) -> [String] {
        let lines = text.pieces(separatedBy: "\n", keepingEmpty: true)
        var parts: [[String]] = [[]]
        for (place, line) in lines.enumerated() {
            let isBlankLine = place > 0 && place < lines.count - 1 && line.utf8.allSatisfy(\.isSpace)
            if isBlankLine { parts.append([]) } else { parts[parts.count - 1].append(line) }
        }
        return parts.map { $0.joined(separator: "\n") }
    }

    /// Without the white space at either end, and after each break.
    private static func trimmed(_ nodes: [HTMLNode]) -> [HTMLNode] {
        var nodes = Array(nodes.drop(while: \.isBlank))
        while nodes.last?.isBlank == true { nodes.removeLast() }
        for place in nodes.indices where nodes[place].isText {
            var bytes = Bytes(nodes[place].text.utf8)[...]
            if place == 0 || nodes[place - 1].name == "br" { bytes = bytes.drop(while: \.isSpace) }
            while place == nodes.count - 1, bytes.last?.isSpace == true { bytes.removeLast() }
            nodes[place].text = String(decoding: bytes, as: UTF8.self)
        }
        return nodes
    }
}
