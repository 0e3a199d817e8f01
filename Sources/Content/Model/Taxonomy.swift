import Support

/// A tag, a category, or the like.
package struct Term: Sendable {
    package let name: String
    /// The path below the taxonomy's folder, with its parents' slugs in front.
    package let slug: String
    /// A place in the taxonomy's `terms`.
    package let parent: Int?
    /// Newest first, or for a series in reading order. A term also has the posts of its children.
    package fileprivate(set) var posts: [DocumentID]
    /// Where Hexo put other spellings of the name, with the number of posts it listed there.
    let formerSlugs: [String: Int]
}

/// All the terms of one kind, such as a site's tags. Names that differ only by case are one term, under the commonest
/// spelling.
package final class Taxonomy: Sendable {
    package let definition: TaxonomyDefinition
    /// Parents come before their children, and siblings are in order of name.
    package let terms: [Term]
    private let termsOfPost: [DocumentID: [Int]]
    private let placesInTerms: [[DocumentID: Int]]
    private let slugs: TermSlugs

    /// `posts` come newest first. An `unlisted` post makes no term and joins none, but shows those that others made.
    init(
        _ definition: TaxonomyDefinition, posts: [(id: DocumentID, source: SourceDocument)],
        unlisted: [(id: DocumentID, source: SourceDocument)] = []
    ) {
        self.definition = definition
        slugs = TermSlugs(map: definition.slugMap, letterCase: definition.letterCase)
        var tree = TermTree(slugs: slugs)
        let groupsOfPosts = posts.map { tree.add($0.id, to: definition.chains($0.source)) }
        let groupsOfUnlisted = unlisted.map { tree.existingGroups(in: definition.chains($0.source)) }
        let ordered = tree.ordered()
        terms = definition.isInReadingOrder ? Self.inReadingOrder(ordered.terms, of: posts) : ordered.terms
        placesInTerms =
            definition.isInReadingOrder ? terms.map { Dictionary(uniqueKeysWithValues: zip($0.posts, 0...)) } : []
        let termsOfPosts = (groupsOfPosts + groupsOfUnlisted).map { groups in groups.map { ordered.termOfGroup[$0] } }
        termsOfPost = Dictionary(uniqueKeysWithValues: zip((posts + unlisted).map(\.id), termsOfPosts))
    }

    /// Numbered parts come first, and then the others from the oldest on.
    private static func inReadingOrder(_ terms: [Term], of posts: [(id: DocumentID, source: SourceDocument)]) -> [Term]
    {
        let numbers = Dictionary(
            uniqueKeysWithValues: posts.map { ($0, (try? $1.matter.seriesOrder?.number()) ?? .infinity) })
        return terms.map { term in
            var term = term
            term.posts.sort { (numbers[$0, default: 0], $1) < (numbers[$1, default: 0], $0) }
            return term
        }
    }

    /// Where a post stands among the parts of a series, from 0.
    package func place(of post: DocumentID, in term: Int) -> Int? {
        placesInTerms.isEmpty ? nil : placesInTerms[term][post]
    }

    /// Places in `terms`, in the order written.
    package func terms(of post: DocumentID) -> [Int] { termsOfPost[post] ?? [] }

    /// The names from the outermost parent to the term.
    package func lineage(of term: Int) -> [String] {
        sequence(first: term) { self.terms[$0].parent }.map { terms[$0].name }.reversed()
    }

    /// The folder of the term's list, with a slash after it.
    package func folder(of term: Int) -> String { definition.folder.prefix + terms[term].slug + "/" }

    /// The slug that Hexo made from a post's own spelling of the term, which the post's address must keep.
    func slug(of term: Int, asSpelledIn source: SourceDocument) -> String {
        let identities = lineage(of: term).map(slugs.identity)
        let chain = definition.chains(source).first { $0.map(slugs.identity).starts(with: identities) }
        return chain?.prefix(identities.count).map(slugs.hexoSlug).joined(separator: "/") ?? terms[term].slug
    }
}

/// Gathers the names that posts give into terms.
private struct TermTree {
    /// The spellings that make one term.
    private struct Group {
        let parent: Int?
        var spellings: [String: Int] = [:]
        var posts: [DocumentID] = []

        var commonestName: String { spellings.min { ($1.value, $0.key) < ($0.value, $1.key) }?.key ?? "" }
    }

    private struct GroupKey: Hashable {
        let parent: Int?
        let identity: String
    }

    private let slugs: TermSlugs
    private var groups: [Group] = []
    private var places: [GroupKey: Int] = [:]

    init(slugs: TermSlugs) { self.slugs = slugs }

    /// Returns the post's groups.
    mutating func add(_ post: DocumentID, to chains: [[String]]) -> [Int] {
        var joined: [Int] = []
        for chain in chains {
            var parent: Int?
            for name in chain {
                let key = GroupKey(parent: parent, identity: slugs.identity(of: name))
                let place = places[key] ?? groups.count
                if place == groups.count {
                    places[key] = place
                    groups.append(Group(parent: parent))
                }
                groups[place].spellings[name, default: 0] += 1
                if groups[place].posts.last != post {
                    groups[place].posts.append(post)
                    joined.append(place)
                }
                parent = place
            }
        }
        return joined
    }

    func existingGroups(in chains: [[String]]) -> [Int] {
        var found: [Int] = []
        for chain in chains {
            var parent: Int?
            for name in chain {
                guard let place = places[GroupKey(parent: parent, identity: slugs.identity(of: name))] else { break }
                if !found.contains(place) { found.append(place) }
                parent = place
            }
        }
        return found
    }

    func ordered() -> (terms: [Term], termOfGroup: [Int]) {
        let children = Dictionary(grouping: groups.indices) { groups[$0].parent }
        var terms: [Term] = []
        var termOfGroup = [Int](repeating: 0, count: groups.count)
        func addChildren(of group: Int?) {
            let siblings = byName(children[group] ?? [])
            let parent = group.map { termOfGroup[$0] }
            let prefix = parent.map { terms[$0].slug + "/" } ?? ""
            let formerPrefixes = parent.map { terms[$0].formerSlugs.keys.sorted().prefix(8).map { $0 + "/" } } ?? []
            let ownSlugs = slugs.distinct(for: siblings.map { ($0.name, groups[$0.group].posts.last?.number ?? 0) })
            for (sibling, ownSlug) in zip(siblings, ownSlugs) {
                let slug = prefix + ownSlug
                var former = hexoSlugs(of: sibling.group, below: [prefix] + formerPrefixes)
                former[slug] = nil
                termOfGroup[sibling.group] = terms.count
                let posts = groups[sibling.group].posts
                terms.append(Term(name: sibling.name, slug: slug, parent: parent, posts: posts, formerSlugs: former))
                addChildren(of: sibling.group)
            }
        }
        addChildren(of: nil)
        return (terms, termOfGroup)
    }

    private func byName(_ members: [Int]) -> [(group: Int, name: String)] {
        let names = members.map { groups[$0].commonestName }
        let keys = names.map { ($0.lowercased(), $0) }
        return members.indices.sorted { keys[$0] < keys[$1] }.map { (members[$0], names[$0]) }
    }

    /// Where Hexo put each spelling, with its number of posts.
    private func hexoSlugs(of group: Int, below prefixes: [String]) -> [String: Int] {
        var counts: [String: Int] = [:]
        for (spelling, count) in groups[group].spellings {
            guard let slug = slugs.hexoSlug(of: spelling).nonEmpty else { continue }
            for prefix in prefixes { counts[prefix + slug, default: 0] += count }
        }
        return counts
    }
}
