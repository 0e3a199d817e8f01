import Support

extension Unicode.Scalar {
    var isSpace: Bool { isASCII ? value == 32 || (9...13).contains(value) : properties.isWhitespace }
}

/// String operations that work on code points, as Python's do, and take time in step with the text's length.
extension String {
    func stripped(start: Bool = true, end: Bool = true, of strips: (Unicode.Scalar) -> Bool = \.isSpace) -> String {
        var rest = unicodeScalars[...]
        while start, let first = rest.first, strips(first) { rest.removeFirst() }
        while end, let last = rest.last, strips(last) { rest.removeLast() }
        return String(rest)
    }

    /// The text between line endings of any style. A final line ending is followed by an empty line.
    var lines: [String] {
        var lines: [String] = []
        var line: [UInt8] = []
        var previous: UInt8 = 0
        for byte in utf8 {
            if byte == 13 || (byte == 10 && previous != 13) {
                lines.append(String(utf8: line))
                line.removeAll(keepingCapacity: true)
            } else if byte != 10 {
                line.append(byte)
            }
            previous = byte
        }
        return lines + [String(utf8: line)]
    }

    /// The byte offsets of up to `limit` matches that do not overlap. An empty part matches between code points.
    func offsets(of part: String, limit: Int = .max) -> [Int] {
        let needle = Array(part.utf8)
        if needle.isEmpty {
            let starts = utf8.enumerated().lazy.filter { $0.element & 0xC0 != 0x80 }.map(\.offset).prefix(limit)
            return Array((starts + [utf8.count]).prefix(limit))
        }
        return withBytes { text in
            var found: [Int] = []
            var start = 0
            while found.count < limit, let offset = text.find(bytes: needle, from: start) {
                found.append(offset)
                start = offset + needle.count
            }
            return found
        }
    }

    /// The text around up to `limit` matches of `separator`.
    func pieces(around separator: String, limit: Int = .max) throws -> [String] {
        let matches = offsets(of: separator, limit: Swift.min(limit, Limits.listItems))
        try Limits.checkList(count: matches.count + 1)
        var text = self
        return text.withUTF8 { bytes in
            var start = 0
            return (matches + [bytes.count]).map { end in
                defer { start = end + separator.utf8.count }
                return String(utf8: UnsafeBufferPointer(rebasing: bytes[start..<end]))
            }
        }
    }

    var withCapitalFirst: String {
        guard let first = unicodeScalars.first else { return self }
        return first.properties.titlecaseMapping + String(unicodeScalars.dropFirst()).lowercased()
    }

    /// Capitalises the first letter after each separator, and lowers the rest.
    func withCapitals(after separates: (Unicode.Scalar) -> Bool) -> String {
        var result = ""
        var startsWord = true
        for scalar in unicodeScalars {
            result += startsWord ? scalar.properties.uppercaseMapping : scalar.properties.lowercaseMapping
            startsWord = separates(scalar)
        }
        return result
    }
}
