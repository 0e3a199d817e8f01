import Support

/// Reads a Hugo site.
enum HugoReader {
    static func read(_ source: SourceFolder, into draft: SiteDraft) throws {}
}
