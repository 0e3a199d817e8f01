import Support

/// What the preview adds to a page.
enum PreviewPage {
    /// A page to carry errors, or a short message, when the site has none to offer.
    static func plain(title: String) -> Bytes {
        Bytes(
            """
            <!doctype html><html lang="en"><head><meta charset="utf-8">\
            <meta name="viewport" content="width=device-width"><title>\(title.htmlEscaped)</title></head>\
            <body><h1>\(title.htmlEscaped)</h1></body></html>
            """.utf8)
    }

    /// The page with the reload script at the end of its body, and the errors laid over it.
    static func decorating(_ html: Bytes, version: String, errors: [Diagnostic]) -> Bytes {
        // ASCII would be garbage in UTF-16.
        guard !html.starts(with: [0xFF, 0xFE]), !html.starts(with: [0xFE, 0xFF]) else { return html }
        var end = html.count
        html.withUnsafeBufferPointer { html in
            HTMLTag.forEach(in: html) { if $0.isEnd, $0.isNamed("body", in: html) { end = $0.range.lowerBound } }
        }
        var page = html
        page.insert(contentsOf: (overlay(errors) + LiveReload.scriptTag(version: version)).utf8, at: end)
        return page
    }

    private static let mostErrorsShown: Int = 50

    private static func overlay(_ errors: [Diagnostic]) -> String {
        let errors = errors.inReadingOrder()
        guard !errors.isEmpty else { return "" }
        let text = errors.prefix(mostErrorsShown).map(\.description).joined(separator: "\n\n")
        let rest = errors.count > mostErrorsShown ? "\n\nThe others are in the terminal." : ""
        return """
            <details id="apus-errors" role="alert" open style="all:revert;position:fixed;inset:0 0 auto;\
            z-index:2147483647;max-height:80vh;overflow:auto;padding:16px 24px;border-bottom:4px solid #e5484d;\
            background:#1c1c1f;color:#f4f4f5;font:14px/1.5 ui-monospace,monospace;text-align:left">\
            <summary style="all:revert;cursor:pointer;color:#ff9592;font-weight:bold">\
            apus found \(counted(errors.count, "error"))</summary>\
            <pre style="all:revert;font:inherit;white-space:pre-wrap">\(text.htmlEscaped)\(rest)</pre></details>
            """
    }
}
