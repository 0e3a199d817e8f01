/// A path pattern: `*` and `?` within a segment, `**` across segments, `[a-z]`, and `{a,b}`.
package struct Glob: Sendable {
    private let alternatives: [[[Unicode.Scalar]]]

    package init(_ pattern: String) {
        alternatives = Self.expandBraces(Array(pattern.composed.unicodeScalars)).map { scalars in
            scalars.split(separator: "/").filter { $0 != ["."] }.map(Array.init)
        }
    }

    /// Whether the whole path fits the pattern.
    package func matches(_ path: RelativePath) -> Bool {
        let segments = path.string.composed.unicodeScalars.split(separator: "/").map(Array.init)
        return alternatives.contains { pattern in
            Self.match(pattern, segments, wildcard: ["*", "*"]) { index, segment in
                Self.match(name: segment, pattern[index]) ? index + 1 : nil
            }
        }
    }

    private static func match(name: [Unicode.Scalar], _ pattern: [Unicode.Scalar]) -> Bool {
        match(pattern, name, wildcard: "*") { index, scalar in
            guard pattern[index] == "[", let close = pattern.dropFirst(index + 2).firstIndex(of: "]") else {
                let fits = pattern[index] == "?" || pattern[index] == scalar
                return fits ? index + 1 : nil
            }
            let isNegated = pattern[index + 1] == "!" || pattern[index + 1] == "^"
            let members = (index + (isNegated ? 2 : 1))..<close
            let isMember = members.contains { at in
                let isRange = pattern[at] == "-" && at > members.lowerBound && at + 1 < close
                return isRange ? pattern[at - 1] <= scalar && scalar <= pattern[at + 1] : pattern[at] == scalar
            }
            return isMember != isNegated ? close + 1 : nil
        }
    }

    /// Goes back only to the latest wildcard, so the time is at most the product of the two lengths.
    private static func match<Item: Equatable>(
        _ pattern: [Item], _ items: [Item], wildcard: Item, advance: (Int, Item) -> Int?
    ) -> Bool {
        var place = 0
        var index = 0
        var retry: (place: Int, index: Int)?
        while index < items.count {
            if place < pattern.count, pattern[place] == wildcard {
                place += 1
                retry = (place, index)
            } else if place < pattern.count, let next = advance(place, items[index]) {
                place = next
                index += 1
            } else if let last = retry {
                place = last.place
                index = last.index + 1
                retry = (place, index)
            } else {
                return false
            }
        }
        return pattern[place...].allSatisfy { $0 == wildcard }
    }

    private static func expandBraces(_ pattern: [Unicode.Scalar]) -> [[Unicode.Scalar]] {
        var pending = [pattern]
        var done: [[Unicode.Scalar]] = []
        while let next = pending.popLast() {
            let hasRoom = done.count + pending.count < 1024
            guard hasRoom, let close = next.firstIndex(of: "}"),
                let open = next[..<close].lastIndex(of: "{")
            else {
                done.append(next)
                continue
            }
            let choices = next[(open + 1)..<close].split(separator: ",", omittingEmptySubsequences: false)
            pending += choices.map { Array(next[..<open] + $0 + next[(close + 1)...]) }
        }
        return done
    }
}

extension [Glob] {
    package func match(_ path: RelativePath) -> Bool { contains { $0.matches(path) } }
}
