import Content
import Support

/// The bodies of a site's posts and pages. Each is rendered once, by the first thread that needs it.
package final class Bodies: Sendable {
    private let documents: Documents
    /// One for each language.
    private let contexts: [BodyContext]
    private let bodies: [Lazy<Body>]
    private let plainTexts: [Lazy<Prose>]

    init(of documents: Documents, contexts: [BodyContext]) {
        self.documents = documents
        self.contexts = contexts
        bodies = documents.all.map { _ in Lazy() }
        plainTexts = documents.all.map { _ in Lazy() }
    }

    package subscript(id: DocumentID) -> Body {
        bodies[id.number].value { Body(of: documents[id], in: contexts[documents[id].edition]) }
    }

    func isRendered(_ id: DocumentID) -> Bool { bodies[id.number].current != nil }

    package func prose(of id: DocumentID) -> Prose { plainTexts[id.number].value { Prose(html: self[id].html) } }

    /// The document's description, or else its opening as plain text.
    package func summary(of id: DocumentID) -> String {
        description(of: id) ?? self[id].summary
    }

    /// The front matter's description, with its formulas as plain text.
    func description(of id: DocumentID) -> String? {
        let written = documents[id].source.matter.description?.trimmed.nonEmpty
        return contexts[0].markdown.math ? written.map(PlainFormulas.replacing(inText:)) : written
    }

    /// The documents whose bodies give errors or warnings.
    package var withDiagnostics: [DocumentID] {
        documents.ids.filter { id in
            !documents[id].source.isLeftAsItIs && !self[id].diagnostics.isEmpty
        }
    }

    /// What rendering these bodies finds. An unknown tag is reported only where it is first used.
    package func diagnostics(of ids: [DocumentID]) -> [Diagnostic] {
        let shown = Parallel.map(ids.count) { self[ids[$0]] }
        var named = Set<String>()
        let unknown = shown.flatMap(\.unknownTags).sorted { $0.warning.path ?? "" < $1.warning.path ?? "" }
        return shown.flatMap(\.problems) + unknown.filter { named.insert($0.name).inserted }.map(\.warning)
    }

    /// The files that are published only because a post or page uses them.
    var demandedFiles: Set<RelativePath> {
        let ids = documents.ids
        return Set(Parallel.map(ids.count) { self[ids[$0]].demandedFiles }.joined())
    }

    /// The page that asks for a file has usually just been rendered, which spares rendering all the others.
    func demands(_ path: RelativePath) -> Bool {
        bodies.contains { $0.current?.demandedFiles.contains(path) ?? false } || demandedFiles.contains(path)
    }
}
