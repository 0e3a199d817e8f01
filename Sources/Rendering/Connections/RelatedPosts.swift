import Content
import Support

/// Finds the posts that share the most terms with a post, where a rare term counts for more than a common one.
///
/// A post is compared only with the few that stand next to it in time under each of its terms. That keeps the cost for
/// one post the same however many share a term, and it means that a new post is seen only by those few.
struct RelatedPosts: Sendable {
    /// A term of any taxonomy, numbered across them all.
    private typealias TermNumber = Int

    private let limit: Int
    /// The terms that each post may share with another, the rarest first.
    private var termsOfPost: [DocumentID: [TermNumber]] = [:]
    private var weights: [Int] = []
    /// The posts of each term, newest first.
    private var members: [[DocumentID]] = []
    /// The same, but a post stands only under its rarest term, so that one with many does not turn up everywhere.
    private var shelves: [[DocumentID]] = []
    /// The posts that have exactly the same terms, if that is more than one term.
    private var twins: [[TermNumber]: [DocumentID]] = [:]

    /// A term's weight halves as it outgrows each of these. The steps are wide so that a new post seldom moves one.
    private static let sizeSteps: [Int] = [8, 32, 128, 512]
    /// Bounds the work for a post with very many terms.
    private static let mostTerms: Int = 16

    init(in edition: Edition, among documents: Documents, limit: Int) {
        self.limit = limit
        var written: [DocumentID: [TermNumber]] = [:]
        for taxonomy in edition.taxonomies {
            let first = members.count
            members += taxonomy.terms.map { $0.posts.filter { documents[$0].mayBeSuggested } }
            for post in edition.allPosts { written[post, default: []] += taxonomy.terms(of: post).map { first + $0 } }
        }
        weights = members.map { posts in 1 << Self.sizeSteps.count { posts.count <= $0 } }
        shelves = members.map { _ in [] }
        for post in edition.allPosts {
            let shared = (written[post] ?? []).filter { term in members[term].contains { $0 != post } }
            let terms = Array(shared.sorted { (weights[$1], $0) < (weights[$0], $1) }.prefix(Self.mostTerms))
            termsOfPost[post] = terms
            guard documents[post].mayBeSuggested else { continue }
            let listed = terms.filter { members[$0].around(post).isMember }
            if let rarest = listed.first { shelves[rarest].append(post) }
            if terms.count > 1, listed.count == terms.count { twins[terms, default: []].append(post) }
        }
    }

    /// The closest first. Of two that share as much, the one that stands nearer comes first.
    func posts(like post: DocumentID) -> [DocumentID] {
        guard let terms = termsOfPost[post], let rarest = terms.first else { return [] }
        let reach = (limit + 1) / 2
        var found = shelves[rarest].neighbours(of: post, reach: reach, makesUpShortfall: true)
        found += terms.dropFirst().flatMap { shelves[$0].neighbours(of: post, reach: 1) }
        found += twins[terms]?.neighbours(of: post, reach: 1) ?? []
        // Those that share its rarest term may stand on other shelves.
        let isShort = Set(found.map(\.0)).count < min(limit, RelatedCount.usual)
        if isShort { found += members[rarest].neighbours(of: post, reach: reach) }
        let ranked = Dictionary(found, uniquingKeysWith: min).map { other, distance in
            let shared = (termsOfPost[other] ?? []).filter(terms.contains)
            return (score: shared.reduce(0) { $0 + weights[$1] }, distance: distance, post: other)
        }
        return ranked.sorted { ($1.score, $0.distance, $0.post) < ($0.score, $1.distance, $1.post) }
            .prefix(limit).map(\.post)
    }
}

extension Document {
    /// Whether another post's page may lead to it unasked: it is neither unlisted nor hidden.
    var mayBeSuggested: Bool { isListed(in: [.site, .home]) }
}

/// For posts that are in order, newest first.
extension [DocumentID] {
    fileprivate func around(_ post: DocumentID) -> (newer: SubSequence, older: SubSequence, isMember: Bool) {
        var range = indices
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            range = self[middle] < post ? (middle + 1)..<range.upperBound : range.lowerBound..<middle
        }
        let rest = self[range.lowerBound...]
        let isMember = rest.first == post
        return (self[..<range.lowerBound], rest.dropFirst(isMember ? 1 : 0), isMember)
    }

    /// Up to `reach` posts on each side, each with the number that stand between. With `makesUpShortfall`, one side
    /// gives what the other lacks.
    fileprivate func neighbours(of post: DocumentID, reach: Int, makesUpShortfall: Bool = false) -> [(DocumentID, Int)]
    {
        let (newer, older, _) = around(post)
        func length(opposite other: SubSequence) -> Int {
            makesUpShortfall ? Swift.max(reach, 2 * reach - other.count) : reach
        }
        let before = newer.suffix(length(opposite: older)).reversed().enumerated().map { ($1, $0) }
        let after = older.prefix(length(opposite: newer)).enumerated().map { ($1, $0) }
        return before + after
    }
}
