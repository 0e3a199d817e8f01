import Content
import Support

/// Whose text each output and each body of the last build used. With it, a build that finds only texts edited makes only
/// what used them.
///
/// Documents and routes go by their numbers, which hold for as long as the site's `Fingerprint` does. The file is 32-bit
/// numbers, and is trusted only if the output record holds its hash.
struct TextUses: Equatable {
    /// The numbers of documents; nil for too many to list.
    typealias Texts = [UInt32]?

    /// What is remembered of a document that need not be rendered again.
    struct BodyFacts: Equatable {
        var textHash: ContentHash
        var texts: Texts
        var hasDiagnostics: Bool
        /// The routes that are published because it uses them.
        var demandedRoutes: [UInt32]
    }

    var bodies: [BodyFacts] = []
    /// By route.
    var outputs: [Texts] = []

    init(bodies: [BodyFacts], outputs: [Texts]) {
        self.bodies = bodies
        self.outputs = outputs
    }

    /// Fails if the file is not the one with this hash.
    init?(contentsOf path: String, hash: ContentHash, of site: Site) {
        guard let bytes = try? Files.read(path), ContentHash(of: bytes) == hash else { return nil }
        var rest = bytes.withUnsafeBytes { Array($0.bindMemory(to: UInt32.self)) }[...]
        func number() -> UInt64 { UInt64(rest.popFirst() ?? 0) }
        func list() -> Texts {
            let count = number()
            guard count != UInt32.max else { return nil }
            defer { rest = rest.dropFirst(Int(count)) }
            return Array(rest.prefix(Int(count)))
        }
        bodies = site.catalog.documents.all.map { _ in
            BodyFacts(
                textHash: ContentHash(high: number() << 32 | number(), low: number() << 32 | number()), texts: list(),
                hasDiagnostics: number() == 1, demandedRoutes: list() ?? [])
        }
        outputs = site.outputs.map { _ in list() }
    }

    var bytes: Bytes {
        var numbers: [UInt32] = []
        func add(_ list: Texts) {
            numbers.append(list.map { UInt32($0.count) } ?? .max)
            numbers += list ?? []
        }
        for body in bodies {
            for half in [body.textHash.high, body.textHash.low] {
                numbers.append(UInt32(half >> 32))
                numbers.append(UInt32(truncatingIfNeeded: half))
            }
            add(body.texts)
            numbers.append(body.hasDiagnostics ? 1 : 0)
            add(body.demandedRoutes)
        }
        outputs.forEach(add)
        return numbers.withUnsafeBytes { Bytes($0) }
    }
}
