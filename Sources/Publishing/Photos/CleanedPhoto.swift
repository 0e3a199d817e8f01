import Content
import Support

/// What is published in place of a picture that tells, or may tell, where it was taken.
struct CleanedPhoto {
    let bytes: Bytes
    let hadLocation: Bool
    let warnings: [Diagnostic]

    /// Names the way in which pictures are cleaned. A new name makes a build look at each of them again.
    static func treatment(under settings: ImageSettings) -> String { settings.keepsLocation ? "kept" : "cleaned-1" }

    /// Nil if the file is published as it is. Only a picture is read beyond its first bytes.
    init?(of entry: SourceEntry, settings: ImageSettings) throws {
        guard !settings.keepsLocation else { return nil }
        var start = Bytes(repeating: 0, count: 12)
        let file = try OpenFile(reading: entry.diskPath)
        _ = try start.withUnsafeMutableBytes { try file.read(into: $0) }
        guard LocationRemoval.Format(of: start) != nil else { return nil }
        guard let removal = LocationRemoval(from: try Files.read(entry.diskPath, limit: 1 << 30)) else {
            throw Diagnostic.error(
                "this picture is damaged, so location data cannot be removed from it", path: entry.name,
                help: "save it again with a photo editor, or set 'images.keep_location: true'")
        }
        guard removal.isChanged else { return nil }
        bytes = removal.bytes
        hadLocation = removal.foundLocation
        let damage = Diagnostic.warning(
            "metadata that cannot be read is left out of this picture, since it may hold a location", path: entry.name,
            help: "see that the published picture is upright, or save it again with a photo editor")
        warnings = removal.foundDamage ? [damage] : []
    }

    /// The one notice for all the photos of a build.
    static func notice(about paths: [RelativePath]) -> [Diagnostic] {
        guard let first = paths.min() else { return [] }
        let which = paths.count == 1 ? "/\(first)" : "\(paths.count) photos, such as /\(first)"
        return [
            .notice(
                "location data is left out of \(which)",
                help: "your own files are unchanged; 'images.keep_location: true' publishes it")
        ]
    }
}
