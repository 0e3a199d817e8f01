import Content
import Support
import Templates

/// A tag or category as templates see it.
final class TermObject: TemplateObject {
    enum Kind {
        case tags, categories

        func taxonomy(of site: Site) -> Taxonomy { self == .tags ? site.catalog.tags : site.catalog.categories }
        func folder(of site: Site) -> String {
            (self == .tags ? site.folder.settings.tagDir : site.folder.settings.categoryDir).prefix
        }
    }

    private let site: Site
    private let kind: Kind
    private let index: Int

    init(_ index: Int, kind: Kind, of site: Site) {
        self.site = site
        self.kind = kind
        self.index = index
    }

    static func all(_ kind: Kind, of site: Site) -> Value {
        .object(LazyList(count: kind.taxonomy(of: site).terms.count) { .object(TermObject($0, kind: kind, of: site)) })
    }

    private var terms: [Term] { kind.taxonomy(of: site).terms }
    private var term: Term { kind == .tags ? site.catalog.tags.terms[index] : site.catalog.categories.terms[index] }
    private func relative(_ index: Int) -> Value { .object(TermObject(index, kind: kind, of: site)) }

    var text: String? { term.name }
    var sortKey: Value? { .string(term.name) }
    func value(for name: Name) -> Value { Self.fields.value(for: name, of: self) ?? .undefined }

    static let fields: FieldTable<TermObject> = FieldTable([
        "name": { .string($0.term.name) },
        "slug": { .string($0.term.slug) },
        "link": {
            .string($0.site.folder.address.root + ($0.kind.folder(of: $0.site) + $0.term.slug + "/").percentEncodedPath)
        },
        "count": { .int($0.term.posts.count) },
        "posts": { LazyList.documents($0.term.posts, of: $0.site) },
        "parent": { $0.term.parent.map($0.relative) ?? .none },
        "children": { object in
            // A term's descendants follow it directly.
            let terms = object.terms
            let below = terms.indices[(object.index + 1)...].prefix { terms[$0].parent ?? -1 >= object.index }
            return .list(below.filter { terms[$0].parent == object.index }.map(object.relative))
        },
    ])
}
