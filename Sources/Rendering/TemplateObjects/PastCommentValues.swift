import Content
import Support
import Templates

extension SiteView {
    /// Comments as templates see them. Their text is escaped, and only web addresses become links.
    func pastComments(_ comments: [PastComment]) -> Value {
        .list(
            comments.map { comment in
                Value(fields: [
                    "id": Value(text: comment.id), "author": Value(text: comment.author),
                    "link": Value(text: comment.link.flatMap { Self.isWebAddress($0) ? $0 : nil }),
                    "date": DateObject.value(comment.date.map { folder.settings.timezone.moment(of: $0) }),
                    "content": .html(Self.html(ofComment: comment.text ?? "")),
                    "replies": pastComments(comment.replies ?? []),
                ])
            })
    }

    private static func isWebAddress(_ text: String) -> Bool { text.hasPrefix("https://") || text.hasPrefix("http://") }

    private static func html(ofComment text: String) -> String {
        let paragraphs = text.pieces(separatedBy: "\n", keepingEmpty: true).split { $0.trimmed.isEmpty }
        return paragraphs.map { lines in
            let written = lines.map {
                $0.pieces(separatedBy: " ", keepingEmpty: true).map(linked).joined(separator: " ")
            }
            return "<p>\(written.joined(separator: "<br>"))</p>"
        }.joined()
    }

    private static func linked(_ word: String) -> String {
        let opening = word.hasPrefix("(") ? "(" : ""
        let rest = word.dropFirst(opening.count)
        guard isWebAddress(String(rest)) else { return word.htmlEscaped }
        var address = rest.prefix { $0.isASCII && !"<>\"".contains($0) }
        while let last = address.last, ".,;:!?)".contains(last) { address.removeLast() }
        let link = String(address).htmlEscaped
        return "\(opening)<a href=\"\(link)\" rel=\"nofollow ugc\">\(link)</a>"
            + String(rest.dropFirst(address.count)).htmlEscaped
    }
}
