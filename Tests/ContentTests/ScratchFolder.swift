import Support
import TestSupport

@testable import Content

/// Reads a site that is made of `files` and, unless they hold a settings file, a `site.yml` of `settings`.
func withSite<Result>(
    settings: String = "", files: [String: String] = [:], _ body: (SiteFolder) throws -> Result
) throws -> Result {
    let folder = try TemporaryFolder(files)
    if files["_config.yml"] == nil { try folder.write("site.yml", settings) }
    return try withExtendedLifetime(folder) { try body(SiteFolder(root: folder.path)) }
}

/// A catalog of posts by name, each with the given front matter. Later posts are newer.
func catalog(settings: String = "", posts: KeyValuePairs<String, String>) throws -> Catalog {
    let files = posts.enumerated().map { day, post in
        ("content/posts/\(post.key).md", "---\ndate: 2024-05-\(10 + day)\n\(post.value)\n---\n")
    }
    return try withSite(settings: settings, files: Dictionary(uniqueKeysWithValues: files)) { site in
        Catalog(SourceTree(of: site, includesDrafts: false), of: site, includesDrafts: false, now: .max)
    }
}
