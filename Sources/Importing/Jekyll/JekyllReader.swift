import Support

/// Reads a Jekyll site.
enum JekyllReader {
    static func read(_ source: SourceFolder, into draft: SiteDraft) throws {}
}
