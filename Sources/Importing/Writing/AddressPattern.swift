import Support

/// A `permalink` pattern that ends in the post's name.
struct AddressPattern: Hashable {
    /// The folders before the name, each of which is literal or a part of the date.
    let folders: [String]
    /// Whether an address is a file that ends in `.html`, and not a folder.
    let isFile: Bool

    private static let usual: AddressPattern = AddressPattern(folders: [":year", ":month", ":day"], isFile: false)
    private static let dateParts: [String] = [":year", ":month", ":day"]

    var text: String { (folders + [":title"]).joined(separator: "/") + (isFile ? ".html" : "/") }

    /// The pattern that fits most of the addresses. A name that takes in folders counts for less than a plain one.
    static func best(for posts: [(address: RelativePath, date: CivilTime?)]) -> AddressPattern {
        var scores: [AddressPattern: Int] = [:]
        for (address, date) in posts {
            guard let (segments, isFile) = split(address) else { continue }
            let folders = generalised(segments.dropLast(), on: date)
            for count in 0...folders.count where !folders[..<count].contains(where: { $0.dropFirst().contains(":") }) {
                scores[AddressPattern(folders: Array(folders[..<count]), isFile: isFile), default: 0] +=
                    count == folders.count ? 5 : 3
            }
        }
        return scores.max {
            ($0.value, $0.key.folders.count, $0.key.text) < ($1.value, $1.key.folders.count, $1.key.text)
        }?.key ?? usual
    }

    /// The name that gives a post this address, if any does.
    func name(giving address: RelativePath, on date: CivilTime?) -> String? {
        guard let (segments, isFile) = Self.split(address), isFile == self.isFile, segments.count > folders.count,
            Self.generalised(segments.prefix(folders.count), on: date) == folders
        else { return nil }
        return segments.dropFirst(folders.count).joined(separator: "/")
    }

    private static func split(_ address: RelativePath) -> (segments: [String], isFile: Bool)? {
        if address.name == "index.html" { return address.parent.map { ($0.segments, false) } }
        return address.string.removing(suffix: ".html")?.nonEmpty.map { ($0.pieces(separatedBy: "/"), true) }
    }

    private static func generalised(_ folders: ArraySlice<String>, on date: CivilTime?) -> [String] {
        var remaining = zip(dateParts, date.map { [$0.year, $0.month, $0.day] } ?? []).map { $0 }[...]
        return folders.map { folder in
            guard let (placeholder, number) = remaining.first, folder == (number < 10 ? "0" : "") + String(number)
            else {
                return folder
            }
            remaining.removeFirst()
            return placeholder
        }
    }
}
