import Markdown
import Support

/// An attribute list, such as `{: .note #tea file="a.txt"}`.
struct KramdownAttributes {
    let typed: String
    var id: String?
    var classes: [String] = []
    var values: [String: String] = [:]
    var isContents: Bool = false

    private static let lengthLimit: Int = 20000
    /// These tune what only the old theme did, so nothing is lost with them.
    private static let idle: Set<String> = ["lqip", "loading", "no_toc", "nolineno", "normal", "filepath", "rel"]
    private static let calloutKinds: [String: String] = [
        "info": "NOTE", "note": "NOTE", "notice": "NOTE", "alert": "NOTE", "primary": "NOTE", "message": "NOTE",
        "tip": "TIP", "success": "TIP", "warning": "WARNING", "danger": "CAUTION", "error": "CAUTION",
    ]

    init?(in text: ByteSpan, at start: Int) {
        guard text.has("{:", at: start), text.peek(start + 2) != ":", text.peek(start + 2) != "/" else { return nil }
        let end = text.skip(from: start + 1) { $0 != "}" && $0 != "{" }
        guard text.peek(end) == "}", end - start < Self.lengthLimit else { return nil }
        typed = String(utf8: text[start...end])
        var index = text.skip(from: start + 2) { $0.isSpace || $0 == ":" }
        while index < end {
            var stop = text.skip(from: index) { !$0.isSpace && $0 != "=" && $0 != "}" }
            let word = String(utf8: text[index..<stop])
            if text[stop] == "=" {
                let quote = text[stop + 1]
                let isQuoted = quote == "\"" || quote == "'"
                let first = stop + (isQuoted ? 2 : 1)
                stop = text.skip(from: first) { $0 != "}" && (isQuoted ? $0 != quote : !$0.isSpace) }
                values[word] = String(utf8: text[first..<stop])
            } else if word.hasPrefix(".") {
                classes += word.pieces(separatedBy: ".")
            } else if word.hasPrefix("#") {
                id = String(word.dropFirst())
            } else if word == "toc" {
                isContents = true
            } else if word != "no_toc" {
                return nil
            }
            index = text.skip(from: stop + 1) { $0.isSpace }
        }
        classes += values.removeValue(forKey: "class")?.pieces(separatedBy: " ") ?? []
        id = values.removeValue(forKey: "id") ?? id
    }

    var hasLoss: Bool { id != nil || !Self.idle.isSuperset(of: classes + values.keys) }

    /// Takes the classes by which themes draw a box, and gives the callout's kind.
    mutating func takeCalloutKind() -> String? {
        func kind(of name: String) -> String? {
            let words = name.pieces(separatedBy: "-")
            guard words.count == 1 || ["prompt", "notice", "alert", "box"].contains(words.first) else { return nil }
            return words.last.flatMap { Self.calloutKinds[$0] }
        }
        let found = classes.compactMap(kind).last
        classes.removeAll { kind(of: $0) != nil }
        return found
    }

    /// Takes a picture's size in pixels, and gives it as apus writes it after the address.
    mutating func takeSize() -> String {
        func take(_ keys: String...) -> String {
            for key in keys {
                guard let text = values[key], let number = UInt(text.removing(suffix: "px") ?? text) else { continue }
                values[key] = nil
                return String(number)
            }
            return ""
        }
        let size = take("width", "w") + "x" + take("height", "h")
        return size == "x" ? "" : " =" + size
    }

    var html: String {
        let named =
            [("id", id ?? ""), ("class", classes.joined(separator: " "))]
            + values.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
        return named.filter { !$1.isEmpty && $0 != "lqip" }.map { " \($0.htmlEscaped)=\"\($1.htmlEscaped)\"" }.joined()
    }
}
