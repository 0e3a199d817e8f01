import Content
import Rendering
import Support
import Synchronization

/// The WebP copies for `srcset`, which are kept in `.apus/images`. Every copy that might be wanted has a route, and
/// is made only if a page uses it.
final class ResizedImages: Producer {
    /// Starts the name of each cache entry, which holds the hexadecimal hash of a copy and then the copy.
    private static let cacheVersion: String = "v1"

    let copies: SmallerCopies
    private let quality: Int
    private let cacheFolder: String
    private let usedCacheEntries: Mutex<Set<String>> = Mutex([])

    /// Nil if resizing is off or cannot be done.
    init?(of site: SiteFolder, diagnostics: inout [Diagnostic]) {
        let settings = site.settings.imageSettings
        guard let setting = settings.resizing else { return nil }
        guard Vips.isInstalled else {
            diagnostics.append(
                .warning(
                    "images are not resized, because the program 'vips' is not installed", at: setting,
                    help: "run 'sudo apt install libvips-tools', or 'brew install vips' on a Mac"))
            return nil
        }
        copies = SmallerCopies(widths: settings.widths)
        quality = settings.quality
        cacheFolder = site.stateFolder + "/images"
    }

    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        plan.routes.routes.compactMap(\.file).flatMap { original in
            copies.all(of: original).map { path, width in
                Output(route: Route(path: path, target: .derived(from: original.entry))) { bench in
                    do {
                        bench.text.append(
                            bytes: try self.webp(of: original, width: width, hash: bench.knownHash(original)))
                        return .written
                    } catch {
                        // The original stands in, so that the page still shows what it can.
                        bench.warnings.append(
                            SmallerCopies.warning(about: original, reason: Diagnostic(wrapping: error).message))
                        return .copy(of: original.entry)
                    }
                }
            }
        }
    }

    func finishBuild() {
        let used = usedCacheEntries.withLock { $0 }
        for entry in (try? Files.entries(in: cacheFolder)) ?? [] where !used.contains(entry.name) {
            try? Files.remove(cacheFolder + "/" + entry.name)
        }
    }

    /// `hash` is that of the original, if it is known; then a cached copy is found without reading the original.
    private func webp(of original: StaticFile, width: Int, hash: ContentHash?) throws -> Bytes {
        if let hash, let webp = cached(at: cachePath(hash: hash, width: width)) { return webp }
        let bytes = try Files.read(original.entry.diskPath)
        let path = cachePath(hash: ContentHash(of: bytes), width: width)
        if let webp = cached(at: path) { return webp }
        let webp = try Vips.webp(from: bytes, width: width, quality: quality)
        // A cache that cannot be written costs only time.
        try? Files.replace(path, with: Bytes(ContentHash(of: webp).hex.utf8) + webp)
        return webp
    }

    /// Also marks the entry as used.
    private func cachePath(hash: ContentHash, width: Int) -> String {
        let name = "\(Self.cacheVersion)-\(hash.hex)-\(width)-\(quality)"
        usedCacheEntries.withLock { _ = $0.insert(name) }
        return cacheFolder + "/" + name
    }

    private func cached(at path: String) -> Bytes? {
        guard let entry = try? Files.read(path) else { return nil }
        let webp = Bytes(entry.dropFirst(32))
        return entry.starts(with: ContentHash(of: webp).hex.utf8) ? webp : nil
    }
}
