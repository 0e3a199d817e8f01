import Content
import Markdown
import Support
import Templates

/// One use of a tag as its template sees it. It never leaves the thread that renders the post, so it needs no lock.
final class TagObject: TemplateObject, @unchecked Sendable {
    let call: TagCall
    let hooks: BodyHooks
    let renderer: MarkdownRenderer
    private let number: Int
    private(set) var hasUsedBody: Bool = false

    init(_ call: TagCall, number: Int, hooks: BodyHooks, renderer: MarkdownRenderer) {
        self.call = call
        self.number = number
        self.hooks = hooks
        self.renderer = renderer
    }

    func value(for name: Name) -> Value { Self.fields.value(for: name, of: self) ?? .undefined }

    static let fields: FieldTable<TagObject> = FieldTable([
        "name": { .string($0.call.name) },
        "args": { .list($0.call.arguments.map(Value.string)) },
        "text": { .string($0.call.rawArguments) },
        "parts": {
            .list(
                $0.call.rawArguments.pieces(separatedBy: ",", keepingEmpty: true).map { .string(unquoted($0.trimmed)) })
        },
        "id": { .string("tag-\(ContentHash(of: $0.hooks.document.link).hex.prefix(6))-\($0.number)") },
        "body": { $0.body },
        "source": { tag in Value(text: tag.usedBody().map(tag.renderer.text)) },
        "tabs": { $0.tabs },
        "gallery": { $0.gallery },
        "link": { tag in
            .function { .string(tag.hooks.address(ofLink: $0[0, "path"]?.text ?? "", at: tag.call.location)) }
        },
    ])

    func usedBody() -> Range<Int>? {
        hasUsedBody = true
        return call.body
    }

    private static func unquoted(_ text: String) -> String {
        ["'", "\""].lazy.compactMap { text.removing(prefix: $0)?.removing(suffix: $0) }.first ?? text
    }

    /// Rendered once, however often the template asks, since rendering numbers headings and notes.
    private lazy var body: Value = Value(html: usedBody().map(renderer.fragment))

    /// The images in the body, laid out as a waterfall.
    private lazy var gallery: Value = {
        let gallery = Gallery(call, body: call.body == nil ? "" : body.text, context: hooks.context)
        hooks.diagnostics += gallery.warnings
        return gallery.value
    }()

    /// The parts of the body that `<!-- tab Title -->` starts, leaving those of nested tags alone. Text before the first
    /// is a part with no title.
    private lazy var tabs: Value = {
        guard let range = usedBody() else { return .list([]) }
        var marks: [(range: Range<Int>, title: String?)] = [(range.lowerBound..<range.lowerBound, nil)]
        renderer.file.bytes.withUnsafeBufferPointer { whole in
            let text = whole.slice(0..<range.upperBound)
            var index = range.lowerBound
            var depth = 0
            var isInFence = false
            while index < text.count {
                let start = text.skip(from: index) { $0.isBlank || $0 == ">" }
                let end = text.endOfLine(from: index)
                let line = text.slice(start..<end)
                index = end + 1
                if line.has("```", at: 0) || line.has("~~~", at: 0) { isInFence.toggle() }
                guard !isInFence, line.has("{%", at: 0) || line.has("<!--", at: 0) else { continue }
                let written = String(utf8: line)
                if let nested = written.prefixMatch(of: /\{%-?\s*(end)?(sub)*tabs\b/) {
                    depth += nested.1 == nil ? 1 : -1
                } else if depth == 0, let mark = written.prefixMatch(of: /<!--\s*tab\b(.*?)-->/) {
                    marks.append((start..<(start + mark.0.utf8.count), String(mark.1).trimmed))
                }
            }
        }
        let ends = marks.dropFirst().map(\.range.lowerBound) + [range.upperBound]
        return .list(
            zip(marks, ends).compactMap { mark, end in
                let html = renderer.fragment(mark.range.upperBound..<end).replacing(/<!--\s*endtab\s*-->\n?/, with: "")
                return mark.title == nil && html.trimmed.isEmpty
                    ? nil : Value(fields: ["title": Value(text: mark.title), "body": .html(html)])
            })
    }()
}
