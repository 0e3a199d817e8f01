import Support

/// The time in a commit message. Hexo's git deployer has taken both Moment's letters and Luxon's.
///
/// Only fields are filled in, so that words such as the "at" in `MM-DD at HH:mm` need no quoting.
enum CommitTime {
    /// The fields that tell a pattern of Luxon's, each with Moment's spelling.
    private static let luxonsOwn = [
        "yyyy": "YYYY", "yy": "YY", "y": "YYYY", "dd": "DD", "d": "D", "LLLL": "MMMM", "LLL": "MMM", "LL": "MM",
        "L": "M", "hh": "hh", "h": "h", "EEEE": "dddd", "EEE": "ddd", "cccc": "dddd", "ccc": "ddd",
    ]
    private static let others = [
        "MMMM": "MMMM", "MMM": "MMM", "MM": "MM", "M": "M", "HH": "HH", "H": "H", "mm": "mm", "m": "m", "ss": "ss",
        "s": "s", "SSS": "[000]", "a": "A", "ZZZ": "ZZ", "ZZ": "Z", "T": "[T]",
    ]

    static func text(of time: Moment, format: String) -> String {
        let isLuxon = format.matches(of: /[A-Za-z]+/).contains { word in
            luxonFields(in: word.0)?.contains { luxonsOwn[$0] != nil } == true
        }
        guard isLuxon else { return withMomentFields(format, of: time) }
        return format.replacing(/'([^']*)'|[A-Za-z]+/) { piece -> String in
            if let quoted = piece.1 { return String(quoted) }
            guard let fields = luxonFields(in: piece.0) else { return withMomentFields(String(piece.0), of: time) }
            return fields.map { DateFormat.text(of: time, format: luxonsOwn[$0] ?? others[$0] ?? "") }.joined()
        }
    }

    /// Nil if `word` is not made of fields. One small letter counts only by itself, or "day" would be three.
    private static func luxonFields(in word: Substring) -> [String]? {
        let fields = word.matches(of: /(.)\1*/).map { String($0.0) }
        let areKnown = fields.allSatisfy { luxonsOwn[$0] != nil || others[$0] != nil }
        let isProse = fields.count > 1 && fields.contains { $0.count == 1 && $0 == $0.lowercased() }
        return areKnown && !isProse ? fields : nil
    }

    private static func withMomentFields(_ text: String, of time: Moment) -> String {
        text.replacing(/YYYY|YY|MM?|DD?|HH?|mm?|ss?/) { DateFormat.text(of: time, format: String($0.0)) }
    }
}
