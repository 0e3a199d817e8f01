import Content
import LenientCoding
import Support
import Templates

/// The comments of one post or page, as its service must be asked for them.
struct CommentThread {
    private let document: Document
    private let settings: CommentSettings
    private let site: SiteFolder

    /// Nil if the document takes no comments, or no service is filled in.
    init?(of document: Document, settings: CommentSettings, site: SiteFolder) {
        let isOnByDefault = document.isPost ? settings.isOnForPosts : settings.isOnForPages
        guard settings.chosen != nil || settings.snippet != nil,
            document.source.matter.appearance.takesComments ?? isOnByDefault
        else { return nil }
        self.document = document
        self.settings = settings
        self.site = site
    }

    var value: Value {
        guard let choice = settings.chosen else {
            return Value(fields: [
                "service": .none, "options": .none, "snippet": Value(html: settings.snippet.map(filled)),
            ])
        }
        let written = choice.options.filter { !$0.value.isEmpty }.map { entry in
            let isAddress = ["script", "style"].contains(entry.key)
            return (
                entry.key, isAddress ? Value(text: entry.value.text.map(site.address.link(for:))) : Value(entry.value)
            )
        }
        let page: [(String, Value)] = [
            ("thread", Value(text: key(for: choice))), ("url", .string(url(for: choice.key))),
            ("path", .string(encodedPath)),
            ("title", .string(document.title)),
        ]
        return Value(fields: [
            "service": .string(choice.service.rawValue), "options": .map(ValueMap(written + page)), "snippet": .none,
        ])
    }

    /// Nil where only the reader's browser can tell.
    private func key(for choice: CommentSettings.Choice) -> String? {
        let matter = document.source.matter.appearance
        if let own = (choice.service == .disqus ? matter.disqusID?.text : nil) ?? matter.thread?.text { return own }
        let key: String? =
            switch choice.key {
            case .browser: nil
            case .path: encodedPath.percentDecoded
            case .link: document.link
            case .hexoPath: hexoPath
            case .hexoLink: hexoLink
            }
        // Gitalk keeps the key in a label, which holds only 50 characters.
        return choice.service == .gitalk ? md5Hex(key ?? document.link) : key
    }

    private func url(for key: ThreadKey) -> String {
        site.address.origin + (key == .hexoPath || key == .hexoLink ? hexoLink : document.link)
    }

    private var encodedPath: String { document.link.removing(prefix: site.address.root) ?? document.link }

    /// Hexo knows a page by its file, and a post by its address.
    private var hexoPath: String {
        let isFolderOfPost = document.isPost && document.link.hasSuffix("/")
        return isFolderOfPost ? encodedPath.percentDecoded : document.path.string
    }

    private var hexoLink: String {
        let showsIndex = !document.isPost && document.link.hasSuffix("/") && site.settings.prettyUrls.trailingIndex
        return document.link + (showsIndex ? "index.html" : "")
    }

    /// Fills in `{{ page.url }}` and its like, escaped for a script's string or for HTML, as the place needs.
    private func filled(_ snippet: String) -> String {
        let path = encodedPath.percentDecoded
        let facts = [
            "url": url(for: .link), "link": document.link, "path": path, "title": document.title, "md5": md5Hex(path),
        ]
        return snippet.replacing(/\{\{\s*page\.(url|link|path|title|md5)\s*\}\}/) { match in
            let fact = facts[String(match.1)] ?? ""
            let lastScriptTag = snippet[..<match.range.lowerBound].matches(of: /(?i)<(\/?)script\b[^>]*>/).last
            let isInScript = lastScriptTag?.1.isEmpty == true
            return isInScript ? Self.scriptEscaped(fact) : fact.htmlEscaped.replacing("'", with: "&#39;")
        }
    }

    /// Safe between any of JavaScript's three kinds of quote.
    private static func scriptEscaped(_ text: String) -> String {
        .building { escaped in
            for byte in text.utf8 {
                if byte < 0x20 || "\"'`$\\<>&".utf8.contains(byte) {
                    escaped.append("\\u00")
                    escaped.append(hex: byte)
                } else {
                    escaped.append(byte: byte)
                }
            }
        }
    }
}
