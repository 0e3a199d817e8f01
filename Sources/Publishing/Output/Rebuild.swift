import Content
import Rendering
import Support

/// Decides what a build can keep of the last one, and gathers what the next will need to decide the same.
struct Rebuild: Sendable {
    private let site: Site
    /// Nil if more than texts has changed, so that everything is made again.
    private let last: TextUses?
    private let edited: Set<UInt32>
    private let numberOfSource: [ObjectIdentifier: UInt32]

    init(of site: Site, after last: TextUses?) {
        self.site = site
        self.last = last
        let sources = site.catalog.documents.all.map(\.source)
        numberOfSource = Dictionary(uniqueKeysWithValues: zip(sources.lazy.map(ObjectIdentifier.init), 0...))
        edited = Set(sources.indices.filter { last?.bodies[$0].textHash != sources[$0].textHash }.map(UInt32.init))
    }

    var isPartial: Bool { last != nil }

    /// Whether the output at this place in the routes would come out as it did.
    func keeps(output place: Int) -> Bool { last.map { isUntouched($0.outputs[place]) } ?? false }

    /// Renders the bodies that are not kept. Those that pages showed are rendered already.
    func bodyFacts() -> [TextUses.BodyFacts] {
        let ids = site.catalog.documents.ids
        let stale = ids.filter { id in !(last.map { isUntouched($0.bodies[id.number].texts) } ?? false) }
        let fresh = Parallel.map(stale.count) { facts(of: stale[$0]) }
        guard var all = last?.bodies else { return fresh }
        for (id, facts) in zip(stale, fresh) { all[id.number] = facts }
        return all
    }

    /// `made` is what each output that was made read, by its place in the routes.
    func uses(bodies: [TextUses.BodyFacts], made: some Sequence<(place: Int, reads: Reads)>) -> TextUses {
        // An output that is published on demand may never have been made.
        var outputs = last?.outputs ?? Array(repeating: nil, count: site.outputs.count)
        for (place, reads) in made { outputs[place] = texts(in: reads) }
        return TextUses(bodies: bodies, outputs: outputs)
    }

    private func facts(of id: DocumentID) -> TextUses.BodyFacts {
        let source = site.catalog[id].source
        let (body, reads) = Reads.recording { site.view.bodies[id] }
        return TextUses.BodyFacts(
            textHash: source.textHash, texts: texts(in: reads),
            hasDiagnostics: !source.isLeftAsItIs && !body.diagnostics.isEmpty,
            demandedRoutes: body.demandedFiles.compactMap(site.routes.place(of:)).map(UInt32.init))
    }

    private func isUntouched(_ texts: TextUses.Texts) -> Bool {
        edited.isEmpty || texts.map { !$0.contains(where: edited.contains) } ?? false
    }

    private func texts(in reads: Reads) -> TextUses.Texts {
        reads.isEverything ? nil : reads.objects.compactMap { numberOfSource[$0] }
    }
}
