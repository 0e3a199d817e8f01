import Markdown
import Templates

extension Value {
    /// Headings as a tree, in which each holds the deeper ones that follow it, even where a level is skipped.
    static func tableOfContents(_ headings: [Heading]) -> Value {
        var rest = headings.filter { !$0.id.isEmpty && !$0.text.isEmpty }[...]
        func entries(deeperThan level: Int) -> Value {
            var found: [Value] = []
            while let heading = rest.first, heading.level > level {
                rest.removeFirst()
                found.append(.object(ContentsEntry(heading, children: entries(deeperThan: heading.level))))
            }
            return .list(found)
        }
        return entries(deeperThan: 0)
    }
}

/// One line of a table of contents as templates see it.
final class ContentsEntry: TemplateObject {
    private let heading: Heading
    private let children: Value

    init(_ heading: Heading, children: Value) {
        self.heading = heading
        self.children = children
    }

    func value(for name: Name) -> Value { Self.fields.value(for: name, of: self) ?? .undefined }

    static let fields: FieldTable<ContentsEntry> = FieldTable([
        "id": { .string($0.heading.id) }, "text": { .string($0.heading.text) }, "level": { .int($0.heading.level) },
        "children": { $0.children },
    ])
}
