import LenientCoding
import Support

/// Turns the names of terms into slugs. Different names that Hexo gave one slug (`C`, `C++`, `C#`) stay apart: the
/// plainest keeps the slug, and the others spell their symbols out.
struct TermSlugs: Sendable {
    private var map: [String: String] = [:]
    /// The same map by lower-case name, so that `c++` joins `C++` wherever that is sent.
    private var caselessMap: [String: String] = [:]
    private let letterCase: LetterCase

    private static let symbolNames: [Character: String] = [
        "+": "plus", "#": "sharp", ".": "dot", "&": "and", "*": "star", "@": "at", "/": "slash",
    ]

    init(map written: Node?, letterCase: LetterCase) {
        self.letterCase = letterCase
        for entry in written?.entries ?? [] { map[entry.key] = entry.value.text?.cleanedName }
        caselessMap = Dictionary(map.map { ($0.key.lowercased(), $0.value) }, uniquingKeysWith: min)
    }

    /// What all the names of one term share. Names that the map sends to one slug were meant to share a page.
    func identity(of name: String) -> String { mapped(name).lowercased() }

    func hexoSlug(of name: String) -> String { letterCase.applied(to: slugify(map[name] ?? name)) }

    /// A name that is its own slug chooses first, and then the one with the oldest post, so new posts move nothing.
    func distinct(for terms: [(name: String, age: Int)]) -> [String] {
        var slugs = terms.map { letterCase.applied(to: slugify(mapped($0.name))) }
        let ranks = terms.indices.map { index in
            let isOwnSlug = slugs[index].lowercased() == identity(of: terms[index].name)
            return (isOwnSlug ? 0 : 1, -terms[index].age, index)
        }
        let turns = terms.indices.sorted { ranks[$0] < ranks[$1] }
        var taken: Set<String> = [""]
        let displaced = turns.filter { !taken.insert(slugs[$0].lowercased()).inserted }
        var lastNumbers: [String: Int] = [:]
        for index in displaced {
            let base = spelledOut(terms[index].name)
            slugs[index] = base
            while !taken.insert(slugs[index].lowercased()).inserted {
                lastNumbers[base, default: 1] += 1
                slugs[index] = "\(base)-\(lastNumbers[base, default: 1])"
            }
        }
        return slugs
    }

    private func mapped(_ name: String) -> String { map[name] ?? caselessMap[name.lowercased()] ?? name }

    private func spelledOut(_ name: String) -> String {
        let words = name.map { symbol in Self.symbolNames[symbol].map { "-\($0)-" } ?? String(symbol) }.joined()
        return letterCase.applied(to: slugify(words).nonEmpty ?? String(ContentHash(of: words).hex.prefix(8)))
    }
}
