import Content
import Templates

extension SiteView {
    /// A longer series shows only this many parts around the post, so that its pages do not grow with the square.
    private static let mostPartsShown: Int = 50

    /// For each series of the post: the term, its parts in order, and the number of the first of them.
    func seriesParts(of post: DocumentID) -> Value {
        guard let taxonomy = edition.taxonomy(TaxonomyDefinition.seriesKey) else { return .list([]) }
        return .list(
            taxonomy.terms(of: post).map { term in
                let parts = taxonomy.terms[term].posts
                let place = taxonomy.place(of: post, in: term) ?? 0
                let first = max(0, min(place - Self.mostPartsShown / 2, parts.count - Self.mostPartsShown))
                return Value(fields: [
                    "term": .object(TermObject(term, in: taxonomy, of: self)), "first": .int(first + 1),
                    "posts": DocumentObject.list(parts.dropFirst(first).prefix(Self.mostPartsShown), of: self),
                ])
            })
    }
}
