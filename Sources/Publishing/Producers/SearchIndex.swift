import Content
import Support

/// The files that the search page reads.
///
/// `search/index.json` is `{"version": 1, "shards": N, "posts": [[link, title, date, terms], …]}`, and is enough to find
/// titles. `search/0.json` and onwards are each `[[link, text], …]`. A post's shard depends only on its address and on
/// the number of posts rounded to a power of two, so an edit changes its shard and at most the index.
enum SearchIndex {
    private static let postsPerShard: Int = 64

    static func files(for catalog: Catalog) -> [GeneratedFile] {
        var shardCount = 1
        while shardCount * postsPerShard < catalog.posts.count { shardCount *= 2 }
        let (count, assignment) = (shardCount, Lazy<[[Int]]>())
        let shards = (0..<count).compactMap { shard in
            RelativePath("search/\(shard).json").map { path in
                GeneratedFile(path: path) { site, json in
                    write(assignment.value { assign(site, toShards: count) }[shard], to: &json) { number, json in
                        json.append(json: site.documents[number].link)
                        json.append(",")
                        json.append(json: site.prose(of: number).text)
                    }
                }
            }
        }
        return [
            GeneratedFile(path: RelativePath(literal: "search/index.json")) {
                writeIndex(of: $0, shards: count, to: &$1)
            }
        ] + shards
    }

    /// Posts and pages, but for those that say `search: false`.
    private static func searchable(in site: Site) -> [Int] {
        (site.catalog.posts.indices + site.landmarks.pages).filter { number in
            let source = site.documents[number].source
            return !source.isBare && (try? source.keys["search"]?.boolean()) != false
        }
    }

    /// Each shard is in order of address, so that changing a post's date does not reorder it.
    private static func assign(_ site: Site, toShards count: Int) -> [[Int]] {
        var shards = [[Int]](repeating: [], count: count)
        for number in searchable(in: site) {
            shards[Int(ContentHash(of: site.documents[number].link).low % UInt64(count))].append(number)
        }
        return shards.map { $0.sorted { site.documents[$0].path < site.documents[$1].path } }
    }

    private static func writeIndex(of site: Site, shards: Int, to json: inout TextBuffer) {
        json.append(text: "{\"version\":1,\"shards\":\(shards),\"posts\":")
        write(searchable(in: site), to: &json) { number, json in
            let document = site.documents[number]
            let terms = document.isPost ? site.catalog.termNames(ofPost: number) : []
            json.append(json: document.link)
            for field in [
                document.title.nonEmpty ?? document.slug,
                document.date.map { DateFormat.text(of: $0, format: "YYYY-MM-DD") } ?? "", terms.joined(separator: " "),
            ] {
                json.append(",")
                json.append(json: field)
            }
        }
        json.append("}")
    }

    private static func write(_ numbers: [Int], to json: inout TextBuffer, fields: (Int, inout TextBuffer) -> Void) {
        json.append("[")
        for (index, number) in numbers.enumerated() {
            json.append(index == 0 ? "[" : ",\n[")
            fields(number, &json)
            json.append("]")
        }
        json.append("]")
    }
}
