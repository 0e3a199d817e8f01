import LenientCoding
import Support

/// What `site.yml` or `_config.yml` says, under Hexo's keys. The defaults are in `Layout`.
package final class Settings: Decodable, Sendable {
    package struct PrettyURLs: Decodable, Sendable {
        package let trailingIndex: Bool
        package let trailingHtml: Bool
    }

    package struct Lists: Decodable, Sendable {
        package let path: FolderPath?
        package let perPage: Count?
        package let orderBy: PostOrder?
        package let paginationDir: FolderPath?
    }

    package struct Archives: Decodable, Sendable {
        package let enabled: Bool
        package let yearly: Bool
        package let monthly: Bool
        package let daily: Bool
        package let perPage: Count?
        package let orderBy: PostOrder?
    }

    package struct Feed: Decodable, Sendable {
        package enum Format: String, LenientEnum, Sendable {
            case atom, rss2, rss
        }

        package let enable: Bool
        package let type: [Format]
        package let path: [FolderPath]
        package let limit: Count
        package let content: Bool
    }

    package struct Sitemap: Decodable, Sendable {
        package let enable: Bool
        package let path: [FolderPath]
    }

    package struct Search: Decodable, Sendable {
        package let enable: Bool
    }

    package let title: String
    package let subtitle: String?
    package let description: String?
    package let author: [String]
    package let language: [String]
    package let timezone: Zone?

    package let url: Located<String>?
    package let root: Located<String>?
    package let domains: [Located<String>]
    package let htaccess: Bool?
    package let permalink: Located<String>
    package let permalinkDefaults: Node?
    package let prettyUrls: PrettyURLs
    package let abbrlink: Abbrlink

    package let sourceDir: String
    package let publicDir: String
    package let tagDir: FolderPath
    package let archiveDir: FolderPath
    package let categoryDir: FolderPath
    package let codeDir: FolderPath
    package let paginationDir: FolderPath
    package let skipRender: [String]
    package let include: [String]
    package let exclude: [String]
    package let ignore: [String]

    package let newPostName: String
    package let defaultLayout: String
    package let filenameCase: LetterCase
    package let renderDrafts: Bool
    package let postAssetFolder: Bool
    package let future: Bool
    /// Whether addresses and Markdown follow Hexo's quirks, so that a moved blog stays as it was.
    package let hexoConventions: Bool

    package let defaultCategory: String
    package let categoryMap: Node?
    package let tagMap: Node?
    package let dateFormat: String
    package let timeFormat: String

    package let perPage: Count
    package let indexGenerator: Lists
    package let archiveGenerator: Archives
    package let tagGenerator: Lists
    package let categoryGenerator: Lists
    package let feed: Feed
    package let sitemap: Sitemap
    package let search: Search
    /// The settings of the plugin that gives Baidu a sitemap at an address of its own.
    package let baidusitemap: Node?
    /// `resize`, `widths` and `quality`. A Hexo theme may have put anything else here.
    package let images: Node?

    package let theme: Located<String>
    package let themeConfig: Node?

    static let vocabulary: Vocabulary = Vocabulary(
        keys: """
            language timezone url root domains permalink source_dir public_dir tag_dir archive_dir category_dir code_dir
            pagination_dir skip_render include exclude ignore new_post_name default_layout filename_case render_drafts
            post_asset_folder future default_category date_format time_format per_page order_by path type limit enable
            theme theme_config index_generator archive_generator tag_generator category_generator feed sitemap abbrlink
            alg rep deploy repo branch host port user remote accent icp
            """.split(whereSeparator: \.isWhitespace).map(String.init),
        textKeys: ["title", "subtitle", "description", "author", "pass", "password", "passphrase", "message"])
}

/// A number that cannot be negative, where zero means "no limit".
package struct Count: NodeDecodable, Sendable {
    package let value: Int

    package init(node: Node) throws(Diagnostic) {
        value = try node.integer()
        guard value >= 0 else { throw node.unreadable(as: "a count", help: "write 0 for no limit") }
    }
}

/// A place in the output that a setting names. Slashes around it do not matter, and it may be the top.
package struct FolderPath: NodeDecodable, Sendable {
    package let path: RelativePath?

    package init(node: Node) throws(Diagnostic) {
        let text = try node.string().cleanedName.split { $0 == "/" || $0 == "\\" }.filter { $0 != "." }.joined(
            separator: "/")
        path = RelativePath(text)
        guard path != nil || text.isEmpty else {
            throw node.unreadable(as: "a path inside the site", help: "remove the '..'")
        }
    }

    /// The path with a slash after it, or "" for the top.
    package var prefix: String { path.map { $0.string + "/" } ?? "" }
}

/// Hexo's numbers for a letter case: 0 keeps it, 1 is lower and 2 is upper.
package enum LetterCase: Int, NodeDecodable, Sendable {
    case keep, lower, upper

    package init(node: Node) throws(Diagnostic) {
        let named = ["keep", "lower", "upper"].firstIndex(of: try node.string().lowercased())
        guard let value = (named ?? (try? node.integer())).flatMap(Self.init(rawValue:)) else {
            throw node.unreadable(as: "a letter case", help: "write 0 to keep the case, 1 for lower or 2 for upper")
        }
        self = value
    }

    package init(from decoder: any Decoder) throws { try self.init(node: Node(from: decoder)) }

    package func applied(to text: String) -> String {
        switch self {
        case .keep: text
        case .lower: text.lowercased()
        case .upper: text.uppercased()
        }
    }
}
