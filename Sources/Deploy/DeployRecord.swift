import Foundation
import Support

/// What a deploy put on a host. apus changes and deletes nothing but what this lists.
struct DeployRecord: Equatable {
    struct Entry: Equatable, Sendable {
        /// Nil for a file of ours whose content is in doubt, which the next deploy sends again.
        var hash: ContentHash?
        var size: Int
    }

    /// Sorts by time. Nil until a first deploy has completed.
    var id: String?
    /// The deploy that this one replaced.
    var previous: String?
    /// Whether an interrupted deploy has changed some files since `id`. `files` is true either way.
    var isPartial = false
    var files: [RelativePath: Entry] = [:]
    /// The folders that apus made, and may remove when they are empty.
    var folders: Set<RelativePath> = []

    static func makeID(at date: Date) -> String {
        let format = Date.ISO8601FormatStyle(
            dateSeparator: .omitted, timeSeparator: .omitted, includingFractionalSeconds: true)
        return "\(date.formatted(format))-\(String(UInt32.random(in: 0x100000...0xFFFFFF), radix: 16))"
    }
}

extension DeployRecord {
    private static let version = 1

    /// Files are a list, because a dictionary of strings would merge names that differ only in their bytes.
    private struct Stored: Codable {
        struct File: Codable {
            var path: String
            var hash: String?
            var size: Int
        }

        var version: Int
        var id: String?
        var previous: String?
        var partial: Bool?
        var files: [File]
        var folders: [String]
    }

    private struct Versioned: Decodable {
        var version: Int
    }

    /// `name` is how errors refer to the record.
    init(json: Bytes, name: String) throws(Diagnostic) {
        func damaged(_ problem: String) -> Diagnostic {
            .error(
                "\(name) \(problem)",
                help: "restore it, or remove the host's .apus folder to start afresh without deleting any old file")
        }
        func path(_ text: String) throws(Diagnostic) -> RelativePath {
            guard let path = RelativePath(text), !HostLayout.isPrivate(path) else {
                throw damaged("holds a path outside the site: \(text.debugDescription)")
            }
            return path
        }
        let data = Data(json)
        if let found = try? JSONDecoder().decode(Versioned.self, from: data), found.version > Self.version {
            throw .error("\(name) was written by a newer apus", help: "upgrade apus on this machine")
        }
        guard let stored = try? JSONDecoder().decode(Stored.self, from: data), stored.version == Self.version,
            [stored.id, stored.previous].allSatisfy({ $0.map(Self.isID) ?? true })
        else { throw damaged("is damaged") }
        self.init(id: stored.id, previous: stored.previous, isPartial: stored.partial ?? false)
        for file in stored.files {
            files[try path(file.path)] = Entry(hash: file.hash.flatMap(ContentHash.init(hex:)), size: file.size)
        }
        folders = Set(try stored.folders.map(path))
    }

    func json() throws -> Bytes {
        let stored = Stored(
            version: Self.version, id: id, previous: previous, partial: isPartial ? true : nil,
            files: files.sorted { $0.key < $1.key }.map { .init(path: $0.string, hash: $1.hash?.hex, size: $1.size) },
            folders: folders.sorted().map(\.string))
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        return Bytes(try encoder.encode(stored))
    }

    /// Ids name files in the local history.
    private static func isID(_ text: String) -> Bool {
        (1...64).contains(text.utf8.count) && text.utf8.first != 0x2E
            && text.utf8.allSatisfy { $0.isAlphanumeric || $0 == "-" || $0 == "." }
    }
}
