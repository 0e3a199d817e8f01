import Support

/// The posts, pages and lists of one language.
package final class Edition: Sendable {
    /// Its place in the site's languages.
    package let number: Int
    package let own: SiteLanguage
    /// Newest first, with the unlisted ones.
    package let allPosts: [DocumentID]
    /// Those that any page may lead to, newest first.
    package let posts: [DocumentID]
    package let pages: [DocumentID]
    package let taxonomies: [Taxonomy]
    /// The home page first, then the archives, then a list for each term.
    package let lists: [PostList]
    private let placeOfPost: [DocumentID: Int]

    init(_ number: Int, in language: SiteLanguage, among documents: Documents, settings: Settings) {
        let members = documents.ids.filter { documents[$0].edition == number }
        let allPosts = members.filter { documents[$0].isPost }
        self.number = number
        own = language
        self.allPosts = allPosts
        posts = documents.listed(allPosts, in: .site)
        pages = members.filter { !documents[$0].isPost }
        taxonomies = TaxonomyDefinition.all(in: settings, prefix: language.prefix).map { definition in
            let unlisted = allPosts.filter { !documents[$0].isListed(in: definition.listing) }
            return Taxonomy(
                definition,
                posts: documents.listed(allPosts, in: definition.listing).map { ($0, documents[$0].source) },
                unlisted: unlisted.map { ($0, documents[$0].source) })
        }
        lists = PostList.all(
            of: allPosts, among: documents, taxonomies: taxonomies, prefix: language.prefix, settings: settings)
        placeOfPost = Dictionary(uniqueKeysWithValues: zip(posts, 0...))
    }

    /// Spelled as themes name their translations, such as `zh-CN`.
    package var language: String { own.code }
    package var homePath: RelativePath { lists[0].path(ofPage: 1) }
    package var searchPage: RelativePath { own.placing(RelativePath(literal: "search/index.html")) }

    package func taxonomy(_ key: String) -> Taxonomy? { taxonomies.first { $0.definition.key == key } }

    package func post(newerThan post: DocumentID) -> DocumentID? { neighbour(of: post, step: -1) }
    package func post(olderThan post: DocumentID) -> DocumentID? { neighbour(of: post, step: 1) }

    /// The names of all a post's terms, its categories before its tags.
    package func termNames(of post: DocumentID) -> [String] {
        taxonomies.reversed().flatMap { taxonomy in taxonomy.terms(of: post).map { taxonomy.terms[$0].name } }
    }

    private func neighbour(of post: DocumentID, step: Int) -> DocumentID? {
        guard let place = placeOfPost[post], posts.indices.contains(place + step) else { return nil }
        return posts[place + step]
    }
}
