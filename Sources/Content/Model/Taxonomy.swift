import LenientCoding
import Support

/// A tag or a category.
package struct Term: Sendable {
    package let name: String
    /// The path below the tag or category folder, with its parents' slugs in front.
    package let slug: String
    package let parent: Int?
    /// Indices of its posts, newest first. A category also has the posts of its children.
    package let posts: [Int]
    /// Where Hexo put other spellings of the name, with the number of posts it listed there.
    let formerSlugs: [String: Int]
}

/// All the tags, or all the categories, of a site.
///
/// Names that differ only by case are one term under the commonest spelling. Different names that Hexo gave one slug
/// (`C`, `C++`, `C#`) stay apart: the plainest keeps the slug, and the others spell their symbols out.
package struct Taxonomy: Sendable {
    /// Parents come before their children, and siblings are in order of name.
    package private(set) var terms: [Term] = []
    /// For each post, the indices of its terms in the order written.
    package private(set) var termsOfPost: [[Int]] = []

    private struct Group {
        let parent: Int?
        var spellings: [String: Int] = [:]
        var posts: [Int] = []

        var name: String { spellings.min { ($1.value, $0.key) < ($0.value, $1.key) }?.key ?? "" }
    }

    private struct GroupKey: Hashable {
        let parent: Int?
        let name: String
    }

    private let slugMap: [String: String]
    /// The same map by lower-case name, so that `c++` joins `C++` wherever that is sent.
    private let caselessSlugMap: [String: String]
    private let letterCase: LetterCase

    /// `chains` holds each post's names, each chain running from parent to child.
    init(chains: [[[String]]], map: Node?, letterCase: LetterCase) {
        slugMap = (map?.entries ?? []).reduce(into: [:]) { $0[$1.key] = $1.value.text?.cleanedName }
        caselessSlugMap = slugMap.reduce(into: [:]) {
            $0[$1.key.lowercased()] = min($0[$1.key.lowercased()] ?? $1.value, $1.value)
        }
        self.letterCase = letterCase
        var (groups, places): ([Group], [GroupKey: Int]) = ([], [:])
        var groupsOfPost = [[Int]](repeating: [], count: chains.count)
        for post in chains.indices {
            for chain in chains[post] {
                var parent: Int?
                for name in chain {
                    // Names that the map sends to one slug were meant to share a page.
                    let key = GroupKey(parent: parent, name: mapped(name).lowercased())
                    let place = places[key] ?? groups.count
                    if place == groups.count {
                        places[key] = place
                        groups.append(Group(parent: parent))
                    }
                    groups[place].spellings[name, default: 0] += 1
                    if groups[place].posts.last != post {
                        groups[place].posts.append(post)
                        groupsOfPost[post].append(place)
                    }
                    parent = place
                }
            }
        }
        var termOfGroup = [Int](repeating: 0, count: groups.count)
        let children = Dictionary(grouping: groups.indices) { groups[$0].parent }
        addTerms(under: nil, groups: groups, children: children, termOfGroup: &termOfGroup)
        termsOfPost = groupsOfPost.map { $0.map { termOfGroup[$0] } }
    }

    private mutating func addTerms(
        under parent: Int?, groups: [Group], children: [Int?: [Int]], termOfGroup: inout [Int]
    ) {
        let siblings = (children[parent] ?? []).map { (group: $0, name: groups[$0].name) }
            .map { (group: $0.group, name: $0.name, order: $0.name.lowercased()) }
            .sorted { ($0.order, $0.name) < ($1.order, $1.name) }
        let slugs = distinctSlugs(for: siblings.map { ($0.name, groups[$0.group].posts.last ?? 0) })
        let parentTerm = parent.map { termOfGroup[$0] }
        let prefix = parentTerm.map { terms[$0].slug + "/" } ?? ""
        let formerPrefixes =
            [prefix] + (parentTerm.map { terms[$0].formerSlugs.keys.sorted().prefix(8).map { $0 + "/" } } ?? [])
        for (sibling, slug) in zip(siblings, slugs) {
            var former: [String: Int] = [:]
            for (spelling, count) in groups[sibling.group].spellings {
                guard let old = hexoSlug(spelling).nonEmpty else { continue }
                for start in formerPrefixes where start + old != prefix + slug {
                    former[start + old, default: 0] += count
                }
            }
            termOfGroup[sibling.group] = terms.count
            terms.append(
                Term(
                    name: sibling.name, slug: prefix + slug, parent: parentTerm, posts: groups[sibling.group].posts,
                    formerSlugs: former))
            addTerms(under: sibling.group, groups: groups, children: children, termOfGroup: &termOfGroup)
        }
    }

    /// The slug that Hexo made from a post's own spelling of the term, which the post's address must keep.
    func slug(of term: Int, asSpelledIn chains: [[String]]) -> String {
        let lineage = sequence(first: term) { terms[$0].parent }.map { terms[$0].name }.reversed()
        func folded(_ name: String) -> String { mapped(name).lowercased() }
        let chain = chains.first { $0.map(folded).starts(with: lineage.map(folded)) }
        return chain?.prefix(lineage.count).map(hexoSlug).joined(separator: "/") ?? terms[term].slug
    }

    private func mapped(_ name: String) -> String { slugMap[name] ?? caselessSlugMap[name.lowercased()] ?? name }

    private func hexoSlug(_ name: String) -> String { letterCase.applied(to: slugify(slugMap[name] ?? name)) }

    /// A name that is its own slug chooses first, and then the one with the oldest post, so new posts move nothing.
    private func distinctSlugs(for names: [(name: String, age: Int)]) -> [String] {
        var slugs = names.map { letterCase.applied(to: slugify(mapped($0.name))) }
        let ranks = names.indices.map {
            (slugs[$0].lowercased() == mapped(names[$0].name).lowercased() ? 0 : 1, -names[$0].age, $0)
        }
        var taken: Set<String> = [""]
        let displaced = ranks.sorted { $0 < $1 }.map(\.2).filter { !taken.insert(slugs[$0].lowercased()).inserted }
        var lastNumbers: [String: Int] = [:]
        for index in displaced {
            let spelled = names[index].name.map { Self.symbolNames[$0].map { "-\($0)-" } ?? String($0) }.joined()
            let base = letterCase.applied(
                to: slugify(spelled).nonEmpty ?? String(ContentHash(of: spelled).hex.prefix(8)))
            slugs[index] = base
            while !taken.insert(slugs[index].lowercased()).inserted {
                lastNumbers[base, default: 1] += 1
                slugs[index] = "\(base)-\(lastNumbers[base, default: 1])"
            }
        }
        return slugs
    }

    private static let symbolNames: [Character: String] = [
        "+": "plus", "#": "sharp", ".": "dot", "&": "and", "*": "star", "@": "at", "/": "slash",
    ]
}
