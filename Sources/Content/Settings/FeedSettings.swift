import LenientCoding
import Support

/// What the `feed` setting says.
package struct FeedSettings: Decodable, Sendable {
    private enum Format: String, LenientEnum, Sendable {
        case atom, rss2, rss
    }

    private let enable: Bool
    private let type: [Format]
    private let path: [FolderPath]
    package let limit: Count
    package let content: Bool
    /// Whether each tag, category and other term has feeds of its own.
    package let terms: Bool

    package var files: [FeedFile] {
        guard enable else { return [] }
        return type.enumerated().map { index, format in
            let given = path.dropFirst(index).first?.path
            // As in Hexo, a path with no extension gets one.
            let complete = given.flatMap { $0.fileExtension.isEmpty ? RelativePath($0.string + ".xml") : $0 }
            let standard = RelativePath(literal: format == .atom ? "atom.xml" : "rss2.xml")
            return FeedFile(path: complete ?? standard, isAtom: format == .atom)
        }
    }
}

/// Where a feed is, and whether it is Atom or RSS 2.
package struct FeedFile: Sendable {
    package let path: RelativePath
    package let isAtom: Bool

    /// The same feed for a list, whose folder ends in a slash.
    package func placed(in folder: String) -> FeedFile {
        FeedFile(path: RelativePath(folder + path.name) ?? path, isAtom: isAtom)
    }

    package var mediaType: String { isAtom ? "application/atom+xml" : "application/rss+xml" }
}
