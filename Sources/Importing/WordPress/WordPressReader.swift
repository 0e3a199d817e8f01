import Support

/// Reads a WordPress export.
enum WordPressReader {
    static func read(exportAt path: String, uploads: SourceFolder?, into draft: SiteDraft) throws {}
}
