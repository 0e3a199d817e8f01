import Support

package struct Heading: Sendable, Equatable {
    package let level: Int
    /// Empty when heading ids are off.
    package let id: String
    /// Plain text, not HTML.
    package let text: String

    package init(level: Int, id: String, text: String) {
        self.level = level
        self.id = id
        self.text = text
    }
}

/// The headings of one post, and the ids that they have taken.
struct Outline {
    private var entries: [(offset: Int, heading: Heading)] = []
    /// For each id in use, the last number that was put after it.
    private var repeats: [String: Int] = [:]

    /// In the order of the file, although a tag's body is rendered before the text around it.
    var headings: [Heading] { entries.sorted { $0.offset < $1.offset }.map(\.heading) }

    /// Hexo's id for a heading: its slug, then `-1`, `-2` and so on for repeats.
    mutating func newID(for text: String, letterCase: HeadingIDCase) -> String {
        let slug = slugify(text).nonEmpty ?? "section"
        let base =
            switch letterCase {
            case .keep: slug
            case .lower: slug.lowercased()
            case .upper: slug.uppercased()
            }
        guard var number = repeats[base] else { return base }
        repeat { number += 1 } while repeats["\(base)-\(number)"] != nil
        repeats[base] = number
        return "\(base)-\(number)"
    }

    mutating func add(_ heading: Heading, at offset: Int) {
        entries.append((offset, heading))
        if repeats[heading.id] == nil { repeats[heading.id] = 0 }
    }
}
