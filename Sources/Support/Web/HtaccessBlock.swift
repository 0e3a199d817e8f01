/// The part of an `.htaccess` file that apus writes. The rest of the file is the host's or its owner's.
package enum HtaccessBlock {
    package static let firstLine: String = "# BEGIN apus"
    package static let lastLine: String = "# END apus"
    /// How version 0.1 began its rules, which had no last line.
    private static let unmarkedFirstLine =
        "# Written by apus because of 'htaccess: true'. An .htaccess in the source folder replaces it."

    /// Whole lines, with the end of the last.
    package static func range(in file: Bytes) -> Range<Int>? {
        let slices = file.split(separator: 10, omittingEmptySubsequences: false)
        let lines = slices.map { String(utf8: $0).trimmed }
        guard let found = markedLines(in: lines) ?? unmarkedLines(in: lines) else { return nil }
        return slices[found.lowerBound].startIndex..<min(file.count, slices[found.upperBound].endIndex + 1)
    }

    /// `file` with `block` in the place of the old one. A new block comes first, since the rules that applications
    /// write tend to catch every address.
    package static func replacing(in file: Bytes, with block: Bytes) -> Bytes {
        var result = file
        result.replaceSubrange(range(in: file) ?? 0..<0, with: block)
        return result
    }

    private static func markedLines(in lines: [String]) -> ClosedRange<Int>? {
        guard let first = lines.firstIndex(of: firstLine), let end = lines[first...].firstIndex(of: lastLine),
            let start = lines[..<end].lastIndex(of: firstLine)
        else { return nil }
        return start...end
    }

    private static func unmarkedLines(in lines: [String]) -> ClosedRange<Int>? {
        guard let start = lines.firstIndex(of: unmarkedFirstLine) else { return nil }
        let rest = lines[(start + 1)...]
        guard rest.first?.hasPrefix("ErrorDocument 404 ") == true else { return start...start }
        guard rest.dropFirst().starts(with: ["<IfModule mod_rewrite.c>", "RewriteEngine On"]) else {
            return start...(start + 1)
        }
        let rules = rest.dropFirst(3).prefix { $0.hasPrefix("RewriteCond ") || $0.hasSuffix(" [R=301,NE,L]") }
        let isOurs = !rules.isEmpty && lines[rules.endIndex...].first == "</IfModule>"
        return start...(isOurs ? rules.endIndex : start + 1)
    }
}
