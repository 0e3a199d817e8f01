import LenientCoding
import Support

/// A setting that is either a list of names, or a map from each name to its options.
struct NamedEntries<Options: Decodable & Sendable>: Decodable, Sendable {
    let all: [(name: Located<String>, options: Options?)]

    init(from decoder: any Decoder) throws {
        let node = try Node(from: decoder)
        guard !node.entries.isEmpty else {
            // People also write the names on one line, with commas and no brackets.
            all = try node.items.flatMap { item in
                try item.string().split { $0 == "," || $0 == "，" }.map {
                    (Located(String($0).cleanedName, at: item.location), nil)
                }
            }
            return
        }
        let keys = try decoder.container(keyedBy: NamedKey.self)
        all = try node.entries.map { entry in
            let name = Located(entry.key.cleanedName, at: node.location.file.location(entry.keyRange))
            return (name, try keys.decodeIfPresent(Options.self, forKey: NamedKey(entry.key)))
        }
    }
}
