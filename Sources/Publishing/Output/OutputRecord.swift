import Support

/// What the last build wrote to an output folder. It tells apus's own files from others', and spares reading them.
///
/// The file is UTF-8 lines: `apus-output 1`, the flags, one line for each file, and last the hash of all before it.
/// A file's line is its hash, its stamp, its source's stamp or `-`, and its percent-encoded path, parted by tabs.
package struct OutputRecord: Sendable, Equatable {
    struct Entry: Sendable, Equatable {
        var hash: ContentHash
        var stamp: FileStamp?
        /// For a copied file, the stamp that its source had.
        var source: FileStamp?
    }

    var entries: [RelativePath: Entry] = [:]
    package var hasDrafts: Bool = false
    package var hasErrors: Bool = false
    /// Set while a build moves files into place, so it is still set if that build was killed.
    package var isUnfinished: Bool = false

    /// The fingerprint of the site that was built, if the build was whole.
    var inputs: ContentHash?
    /// The numbers of the documents whose bodies gave warnings, which a skipped build must give again.
    var warnedDocuments: [Int] = []

    private static let header: StaticString = "apus-output 1\n"

    init() {}

    /// Fails if the file is missing or damaged; a build then trusts nothing and starts afresh.
    init?(contentsOf path: String) {
        guard let bytes = try? Files.read(path), bytes.count > 33 else { return nil }
        let isRead = bytes.withUnsafeBufferPointer { whole in
            let text = whole.slice(0..<(whole.count - 33))
            guard text.has(Self.header, at: 0),
                whole[text.count...].elementsEqual((ContentHash(of: text).hex + "\n").utf8)
            else { return false }
            var index = text.endOfLine(from: Self.header.utf8CodeUnitCount)
            let flags = String(utf8: text.slice(0..<index)).pieces(separatedBy: " ")
            (hasDrafts, hasErrors, isUnfinished) = (
                flags.contains("drafts"), flags.contains("errors"), flags.contains("unfinished")
            )
            inputs = flags.lazy.compactMap { $0.removing(prefix: "inputs=").flatMap(ContentHash.init(hex:)) }.first
            warnedDocuments = flags.compactMap { $0.removing(prefix: "warned=").flatMap { Int($0) } }
            entries.reserveCapacity(text.count / 120)
            while index + 1 < text.count {
                let line = text.slice((index + 1)..<text.endOfLine(from: index + 1))
                guard let (path, entry) = Self.entry(from: line) else { return false }
                entries[path] = entry
                index += line.count + 1
            }
            return true
        }
        guard isRead else { return nil }
    }

    private static func entry(from line: ByteSpan) -> (RelativePath, Entry)? {
        var index = 33
        func number() -> Int {
            let isNegative = line.peek(index) == "-"
            let start = index + (isNegative ? 1 : 0)
            let end = line.skip(from: start) { $0.isDigit }
            index = end + 1
            let value = start < end ? line[start..<end].reduce(0) { $0 &* 10 &+ Int($1 - 0x30) } : 0
            return isNegative ? 0 &- value : value
        }
        func stamp() -> FileStamp? {
            guard line.peek(index).isDigit else {
                index += 2
                return nil
            }
            return FileStamp(
                size: number(), modified: number(), changed: number(), inode: UInt64(truncatingIfNeeded: number()))
        }
        guard let hash = ContentHash(hex: String(utf8: line.prefix(32))) else { return nil }
        let entry = Entry(hash: hash, stamp: stamp(), source: stamp())
        return RelativePath(String(utf8: line.dropFirst(index)).percentDecoded).map { ($0, entry) }
    }

    func write(to path: String) throws(FileError) {
        var text = TextBuffer(capacity: entries.count * 160 + 128)
        text.append(Self.header)
        let flags = [
            "flags", hasDrafts ? "drafts" : nil, hasErrors ? "errors" : nil, isUnfinished ? "unfinished" : nil,
            inputs.map { "inputs=\($0)" },
        ]
        text.append(
            text: (flags.compactMap { $0 } + warnedDocuments.map { "warned=\($0)" }).joined(separator: " ") + "\n")
        for (path, entry) in entries {
            text.append(text: entry.hash.hex)
            Self.append(entry.stamp, to: &text)
            Self.append(entry.source, to: &text)
            text.append("\t")
            text.append(text: path.string.percentEncodedPath)
            text.append("\n")
        }
        text.append(text: text.withBytes { ContentHash(of: $0) }.hex + "\n")
        try Files.replace(path, with: text.bytes)
    }

    private static func append(_ stamp: FileStamp?, to text: inout TextBuffer) {
        guard let stamp else { return text.append("\t-") }
        for (index, number) in [stamp.size, stamp.modified, stamp.changed, Int(truncatingIfNeeded: stamp.inode)]
            .enumerated()
        {
            text.append(index == 0 ? "\t" : " ")
            text.append(number: number)
        }
    }
}
