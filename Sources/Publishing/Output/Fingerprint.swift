import Content
import Foundation
import Support

extension Site {
    /// A hash of everything that rendering reads, this program included, so two sites with one fingerprint give the
    /// same output. Text counts by its content and other files by their stamps; nil if a stamp is too fresh to trust.
    var fingerprint: ContentHash? {
        guard let program = Bundle.main.executablePath.flatMap({ FileStamp(of: $0) }) else { return nil }
        var facts = TextBuffer(capacity: 128 * (documents.count + catalog.files.count))
        func add(_ text: String, _ numbers: Int...) {
            facts.append(text: text)
            facts.append(byte: 0)
            numbers.withUnsafeBytes { facts.append(bytes: $0.assumingMemoryBound(to: UInt8.self)) }
        }
        func add(_ name: String, _ stamp: FileStamp) {
            add(name, stamp.size, stamp.modified, stamp.changed, Int(truncatingIfNeeded: stamp.inode))
        }
        func add(_ file: SourceFile) {
            let hash = ContentHash(of: file.bytes)
            add(file.path, Int(truncatingIfNeeded: hash.high), Int(truncatingIfNeeded: hash.low))
        }

        add("program", program)
        add("options", showsDrafts ? 1 : 0, resizer == nil ? 0 : 1)
        add(folder.settingsNode.location.file)
        for document in documents {
            add(document.source.file)
            // A date may come from git or from the file, and so is not always in the text.
            add(document.link, document.date?.seconds ?? 0, document.date?.offset ?? 0)
        }
        for entry in catalog.data { add(entry.value.location.file) }
        for redirect in catalog.redirects { add(redirect.from.string + "\0" + redirect.to) }
        for entry in catalog.files.map(\.entry) + theme.files.own.values.sorted(by: { $0.path < $1.path })
            + theme.files.inherited
        {
            guard entry.stamp.isSettled(at: entry.seenAt) else { return nil }
            add(entry.name, entry.stamp)
        }
        return facts.withBytes { ContentHash(of: $0) }
    }
}
