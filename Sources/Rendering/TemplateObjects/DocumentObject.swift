import Content
import Markdown
import Support
import Templates

/// A post or page as templates see it. Front-matter keys that apus has no use for come through under their own names.
final class DocumentObject: TemplateObject {
    static let coverKeys: String = "cover|thumbnail|banner|index_img|image"
    static let photoKeys: String = "photos|photo"

    let site: Site
    let number: Int

    init(_ number: Int, of site: Site) {
        self.site = site
        self.number = number
        document = site.documents[number]
    }

    let document: Document
    private var body: Body { site.body(of: number) }
    var sortKey: Value? { .string(document.link) }

    func value(for name: Name) -> Value {
        Self.fields.value(for: name, of: self) ?? document.source.keys[name.text].map(Value.init) ?? .undefined
    }

    static let fields: FieldTable<DocumentObject> = FieldTable([
        "kind": { .string($0.document.isPost ? "post" : "page") },
        "title": { .string($0.document.title) },
        "slug": { .string($0.document.slug) },
        "link": { .string($0.document.link) },
        "url": { .string($0.site.folder.address.origin + $0.document.link) },
        "date": { DateObject.value($0.document.date) },
        "updated": { DateObject.value($0.document.updated) },
        "draft": { .bool($0.document.isDraft) },
        "sticky": { .int($0.document.source.matter.sticky ?? 0) },
        "content": { .html($0.body.html) },
        "excerpt": { Value(html: $0.body.excerpt) },
        "summary": { .string($0.summary) },
        "description": { Value(text: $0.document.source.matter.description?.trimmed.nonEmpty) },
        "tags": { $0.terms(of: .tags) },
        "categories": { $0.terms(of: .categories) },
        "toc": { $0.wantsContents ? .tableOfContents($0.body.headings) : .list([]) },
        "word_count": { .int($0.site.prose(of: $0.number).wordCount) },
        "reading_time": { .int($0.site.prose(of: $0.number).readingMinutes) },
        "uses_math": { .bool($0.body.usesMath) },
        "uses_diagrams": { .bool($0.body.usesDiagrams) },
        "cover": { $0.pictures(at: coverKeys).first ?? .none },
        "photos": { .list($0.pictures(at: photoKeys)) },
        "cover_width": { $0.coverHeader.map { .int($0.width) } ?? .none },
        "cover_height": { $0.coverHeader.map { .int($0.height) } ?? .none },
        "gallery": { .html($0.body.gallery) },
        "uses_gallery": { .bool($0.body.usesGallery) },
        "newer": { $0.neighbour(-1) },
        "older": { $0.neighbour(1) },
    ])

    var summary: String {
        if let written = document.source.matter.description?.trimmed.nonEmpty { return written }
        return body.summary
    }

    private var wantsContents: Bool { (try? document.source.keys["toc.enable|toc"]?.boolean()) != false }

    private func terms(of kind: TermObject.Kind) -> Value {
        guard document.isPost else { return .list([]) }
        return .list(kind.taxonomy(of: site).termsOfPost[number].map { .object(TermObject($0, kind: kind, of: site)) })
    }

    private func neighbour(_ step: Int) -> Value {
        document.isPost && site.catalog.posts.indices.contains(number + step)
            ? .object(DocumentObject(number + step, of: site)) : .none
    }

    private func pictures(at keys: String) -> [Value] { site.pictures(at: keys, of: document).map(Value.string) }

    private var coverHeader: ImageHeader? {
        site.pictures(at: Self.coverKeys, of: document).first.flatMap(site.imageHeader(at:))
    }
}

/// A list whose items are made only when a template asks for them.
final class LazyList: TemplateObject {
    let itemCount: Int?
    private let make: @Sendable (Int) -> Value

    init(count: Int, item make: @escaping @Sendable (Int) -> Value) {
        itemCount = count
        self.make = make
    }

    static func documents(_ numbers: some RandomAccessCollection<Int> & Sendable, of site: Site) -> Value {
        .object(
            LazyList(count: numbers.count) {
                .object(DocumentObject(numbers[numbers.index(numbers.startIndex, offsetBy: $0)], of: site))
            })
    }

    func value(for name: Name) -> Value { .undefined }
    func item(at index: Int) -> Value { make(index) }
}

/// A date as templates see it. It prints in ISO 8601, and compares by instant.
final class DateObject: TemplateObject {
    let moment: Moment

    private init(_ moment: Moment) { self.moment = moment }

    static func value(_ moment: Moment?) -> Value { moment.map { .object(DateObject($0)) } ?? .none }

    var text: String? { DateFormat.text(of: moment, format: DateFormat.iso) }
    var sortKey: Value? { .int(moment.seconds) }
    func value(for name: Name) -> Value { Self.fields.value(for: name, of: moment) ?? .undefined }

    static let fields: FieldTable<Moment> = FieldTable([
        "year": { .int($0.clock.year) }, "month": { .int($0.clock.month) }, "day": { .int($0.clock.day) },
        "timestamp": { .int($0.seconds) },
    ])
}
