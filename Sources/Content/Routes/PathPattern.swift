import Support

/// A path with `:name` placeholders, as in `permalink` and `new_post_name`.
package struct PathPattern: Sendable {
    private enum Part {
        case text(String)
        case placeholder(String)
    }

    private let parts: [Part]

    package init(_ pattern: String) {
        parts = pattern.withBytes { bytes in
            var parts: [Part] = []
            var start = 0
            var index = 0
            while let colon = bytes.find(byte: UInt8(ascii: ":"), from: index) {
                index = bytes.skip(from: colon + 1) { $0.isAlphanumeric || $0 == "_" }
                while index > colon + 1, bytes[index - 1] == "_" { index -= 1 }
                guard index > colon + 1 else { continue }
                parts += [
                    .text(String(utf8: bytes[start..<colon])), .placeholder(String(utf8: bytes[(colon + 1)..<index])),
                ]
                start = index
            }
            return parts + [.text(String(utf8: bytes[start...]))]
        }
    }

    package func uses(_ name: String) -> Bool {
        parts.contains { if case .placeholder(name) = $0 { true } else { false } }
    }

    package func filled(_ value: (String) -> String) -> String {
        .building(capacity: 96) { path in
            for part in parts {
                switch part {
                case .text(let text): path.append(text: text)
                case .placeholder(let name): path.append(text: value(name))
                }
            }
        }
    }

    /// What each placeholder stands for in `path`, if it has this shape. Each takes as little as it can.
    func match(_ path: String) -> [String: String]? {
        if parts.count == 3, case .placeholder("title") = parts[1], case .text("") = parts[0], lastText.isEmpty {
            return ["title": path]
        }
        var values: [String: String] = [:]
        var steps = 10_000
        func match(_ bytes: ByteSpan, part: Int, at index: Int) -> Bool {
            steps -= 1
            guard part < parts.count, steps > 0 else { return steps > 0 && index == bytes.count }
            switch parts[part] {
            case .text(let text):
                return bytes[index...].starts(with: text.utf8)
                    && match(bytes, part: part + 1, at: index + text.utf8.count)
            case .placeholder(let name):
                let digits = Self.digitCounts[name]
                let available = digits == nil ? bytes.count : bytes.skip(from: index) { $0.isDigit }
                let longest = min(available - index, digits?.upperBound ?? .max)
                let shortest =
                    part + 2 == parts.count && digits == nil
                    ? max(1, longest - lastText.utf8.count) : digits?.lowerBound ?? 1
                for length in stride(from: shortest, through: longest, by: 1)
                where match(bytes, part: part + 1, at: index + length) {
                    values[name] = String(utf8: bytes[index..<(index + length)])
                    return true
                }
                return false
            }
        }
        return path.withBytes { match($0, part: 0, at: 0) } ? values : nil
    }

    private var lastText: String { if case .text(let text) = parts.last { text } else { "" } }

    private static let digitCounts: [String: ClosedRange<Int>] = [
        "year": 4...4, "month": 2...2, "day": 2...2, "i_month": 1...2, "i_day": 1...2,
    ]

    /// The value of a placeholder that is part of a date.
    package static func value(of name: String, on clock: CivilTime) -> String? {
        func padded(_ number: Int, _ width: Int) -> String {
            .building(capacity: 16) { $0.append(number: number, width: width) }
        }
        return switch name {
        case "year": padded(clock.year, 4)
        case "month": padded(clock.month, 2)
        case "day": padded(clock.day, 2)
        case "hour": padded(clock.hour, 2)
        case "minute": padded(clock.minute, 2)
        case "second": padded(clock.second, 2)
        case "i_month": String(clock.month)
        case "i_day": String(clock.day)
        default: nil
        }
    }
}
