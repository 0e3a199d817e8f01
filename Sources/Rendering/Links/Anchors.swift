import Markdown
import Support

/// The ids in a body, and the other ways in which editors and people spell them.
struct Anchors: Sendable {
    private var ids: Set<String> = []
    private var byLowercase: [String: String] = [:]
    private var byLetters: [String: String] = [:]

    init(of rendered: RenderedMarkdown) {
        let headings = rendered.headings.filter { !$0.id.isEmpty }
        var names = headings.map { (name: $0.id, id: $0.id) } + headings.map { (name: $0.text, id: $0.id) }
        rendered.html.withBytes { html in
            HTMLTag.forEach(in: html) { tag in
                let name = tag.isNamed("a", in: html) ? tag.value(of: "name", in: html) : nil
                for id in [tag.value(of: "id", in: html), name].compactMap(\.self) {
                    ids.insert(id)
                    names.append((id, id))
                }
            }
        }
        // Of two with the same spelling, the first wins.
        for (name, id) in names.reversed() {
            byLowercase[name.lowercased()] = id
            byLetters[Self.letters(of: name)] = id
        }
        byLetters[""] = nil
    }

    /// The id that a percent-encoded fragment means; nil if it is right as it is, or means none.
    func correction(of fragment: String) -> String? {
        let name = fragment.percentDecoded
        let isScriptRoute = name.hasPrefix("/") || name.hasPrefix("!")
        guard !isScriptRoute, !ids.contains(name), !ids.contains(fragment) else { return nil }
        return byLowercase[name.lowercased()] ?? byLetters[Self.letters(of: name)]
    }

    /// What all the styles of id have in common.
    private static func letters(of name: String) -> String {
        slugify(name).lowercased().filter { $0.isLetter || $0.isNumber }
    }
}
