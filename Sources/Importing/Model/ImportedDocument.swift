import LenientCoding
import Support

/// A post or page of the old site, in apus's terms.
struct ImportedDocument: Sendable {
    /// The old file's name, or what else the report should call it.
    var origin: String
    var isPost: Bool
    /// The file that it was published as, below the site's root and without escapes, such as `2020/tea/index.html`.
    /// Nil for a draft that never had an address.
    var address: RelativePath?
    /// What to name its file where the address gives no name.
    var name: String
    /// A place in the site's languages.
    var language: Int = 0
    /// What its translations share.
    var translationKey: String? = nil
    var isDraft: Bool = false
    /// Whether the body is HTML and not Markdown.
    var isHTML: Bool = false
    var title: String? = nil
    /// With no offset, it is on the site's clock.
    var date: WrittenDate? = nil
    var updated: WrittenDate? = nil
    var tags: [String] = []
    /// Each is a chain from parent to child.
    var categories: [[String]] = []
    /// Further addresses that led to it, from the site's root and without escapes.
    var aliases: [String] = []
    /// What the old feed called it, where that is not its address.
    var feedID: String? = nil
    /// Further front matter, under apus's keys.
    var more: [(key: String, value: Setting?)] = []
    /// The files that are published beside it: each one's place on disk, and its path from the document.
    var assets: [(diskPath: String, path: RelativePath)] = []
}
