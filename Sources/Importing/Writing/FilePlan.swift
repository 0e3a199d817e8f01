import Support

/// Where each post and page goes in the new site, and what its front matter must add to keep its address.
struct FilePlan {
    struct Place {
        /// Below the source folder, without the language and the ending.
        var stem: String
        var slug: String?
        var needsPermalink: Bool = false
        var translationKey: String?
    }

    let pattern: AddressPattern
    var places: [Place] = []
    private let documents: [ImportedDocument]
    private let languages: [ImportedSite.Language]
    /// For each stem in lower case, the documents that have it.
    private var holders: [String: [Int]] = [:]

    init(for documents: [ImportedDocument], languages: [ImportedSite.Language]) {
        self.documents = documents
        self.languages = languages
        let addresses = documents.map { Self.addressInLanguage(of: $0, among: languages) }
        pattern = .best(
            for: zip(documents, addresses).compactMap { document, address in
                document.isPost && !document.isDraft ? address.map { ($0, document.date?.clock) } : nil
            })
        for (document, address) in zip(documents, addresses) {
            places.append(document.isPost ? place(post: document, at: address) : place(page: document, at: address))
        }
        makeBundles()
        pairTranslations()
    }

    /// Below the source folder.
    func path(of index: Int) -> String {
        let document = documents[index]
        let suffix = document.language > 0 ? "." + languages[document.language].code : ""
        return places[index].stem + suffix + (document.isHTML ? ".html" : ".md")
    }

    private static func addressInLanguage(of document: ImportedDocument, among languages: [ImportedSite.Language])
        -> RelativePath?
    {
        guard document.language > 0, let folder = RelativePath(languages[document.language].folder) else {
            return document.address
        }
        return document.address.map { $0.relative(to: folder) ?? $0 }
    }

    private mutating func place(post: ImportedDocument, at address: RelativePath?) -> Place {
        let slug = address.flatMap { pattern.name(giving: $0, on: post.date?.clock) }
        let folder = post.isDraft ? "drafts/" : "posts/"
        let stem = claim(folder + safe(slug ?? post.name), for: post)
        return Place(stem: stem, slug: slug.flatMap { folder + $0 == stem ? nil : $0 })
    }

    private mutating func place(page: ImportedDocument, at address: RelativePath?) -> Place {
        let natural = address?.string.removing(suffix: ".html") ?? page.name
        let isIndex = natural == "index" || natural.hasSuffix("/index")
        var stem =
            natural == "index"
            ? natural : safe(isIndex ? String(natural.dropLast(6)) : natural) + (isIndex ? "/index" : "")
        if stem.hasPrefix("posts/") || stem.hasPrefix("drafts/") { stem = "pages/" + stem }
        return Place(stem: claim(stem, for: page))
    }

    /// A name that every disk takes, and that apus reads as nothing but a name.
    private func safe(_ name: String) -> String {
        let segments = name.composed.pieces(separatedBy: "/").prefix(8).map { segment in
            let allowed = segment.map {
                "\\:*?\"<>|".contains($0) || $0.unicodeScalars.contains { $0 < " " } ? "-" : $0
            }
            var kept = String(allowed.drop { $0 == "." || $0 == "_" })
            while kept.utf8.count > 200 { kept.removeLast() }
            if languages.count > 1 { kept = kept.replacing(".", with: "-") }
            return kept.trimmed.nonEmpty.map { $0 == "index" ? "index-page" : $0 } ?? "untitled"
        }
        return segments.joined(separator: "/").nonEmpty ?? "untitled"
    }

    /// Only translations of each other share a stem, since apus pairs files of one name.
    private mutating func claim(_ wanted: String, for document: ImportedDocument) -> String {
        var stem = wanted
        while let others = holders[stem.lowercased()] {
            let isTranslation = others.allSatisfy {
                documents[$0].language != document.language && documents[$0].translationKey == document.translationKey
            }
            if isTranslation { break }
            stem =
                "\(stem == wanted ? wanted : stem)-\(stem == wanted ? document.date?.clock.year ?? places.count : places.count)"
        }
        holders[stem.lowercased(), default: []].append(places.count)
        return stem
    }

    /// A post with files beside it becomes a folder, and so does one that other posts lie below.
    private mutating func makeBundles() {
        let folders = Set(places.compactMap { RelativePath($0.stem.lowercased()) }.flatMap(\.ancestors).map(\.string))
        for (stem, members) in holders where documents[members[0]].isPost {
            guard folders.contains(stem) || members.contains(where: { !documents[$0].assets.isEmpty }) else { continue }
            for index in members where !documents[index].isHTML { places[index].stem += "/index" }
        }
    }

    private mutating func pairTranslations() {
        let keyed = documents.indices.filter { documents[$0].translationKey != nil }
        for (key, members) in Dictionary(grouping: keyed, by: { documents[$0].translationKey }) {
            let differ =
                Set(members.map { places[$0].stem }).count > 1 && Set(members.map { documents[$0].language }).count > 1
            for index in members where differ { places[index].translationKey = key }
        }
    }
}
