import Content
import Support
import Templates

/// One page of a list of posts, or an overview, as templates see it. What it lacks comes from its stub page, if any.
final class ListObject: TemplateObject {
    private let site: Site
    private let kind: String
    private let path: RelativePath
    private let listing: Listing?
    private let number: Int
    private let stub: DocumentObject?

    init(kind: String, path: RelativePath, listing: Listing? = nil, number: Int = 1, stub: Int?, of site: Site) {
        (self.site, self.kind, self.path, self.listing, self.number) = (site, kind, path, listing, number)
        self.stub = stub.map { DocumentObject($0, of: site) }
    }

    func value(for name: Name) -> Value {
        Self.fields.value(for: name, of: self) ?? stub?.value(for: name) ?? .undefined
    }

    static let fields: FieldTable<ListObject> = FieldTable([
        "kind": { .string($0.kind) },
        "link": { .string($0.site.folder.address.link(to: $0.path)) },
        "url": { .string($0.site.folder.address.url(of: $0.path)) },
        "posts": { LazyList.documents($0.listing?.posts(onPage: $0.number) ?? [], of: $0.site) },
        "count": { .int($0.listing?.posts.count ?? 0) },
        "current": { .int($0.number) },
        "total": { .int($0.listing?.pageCount ?? 1) },
        "prev_link": { $0.link(toPage: $0.number - 1) },
        "next_link": { $0.link(toPage: $0.number + 1) },
        "page_links": { list in .object(LazyList(count: list.listing?.pageCount ?? 0) { list.link(toPage: $0 + 1) }) },
        "term": { $0.term },
        "year": { $0.period(0) }, "month": { $0.period(1) }, "day": { $0.period(2) },
    ])

    private func link(toPage page: Int) -> Value {
        guard let listing, (1...listing.pageCount).contains(page) else { return .none }
        return .string(site.folder.address.link(to: listing.path(ofPage: page)))
    }

    private var term: Value {
        switch listing?.kind {
        case .tag(let index): .object(TermObject(index, kind: .tags, of: site))
        case .category(let index): .object(TermObject(index, kind: .categories, of: site))
        default: .none
        }
    }

    private func period(_ part: Int) -> Value {
        guard case .archive(let period) = listing?.kind, part < period.count else { return .none }
        return .int(period[part])
    }
}
