import Content
import Foundation
import LenientCoding
import Support

/// Makes the WebP copies for `srcset` with the `vips` program, and keeps them in `.apus/images`.
///
/// Every copy that might be wanted has a route as an attachment, so it is made only if a page uses it.
struct ImageResizer: Sendable {
    /// One copy of an image, at most `width` pixels wide.
    struct Copy: Sendable {
        let original: StaticFile
        let width: Int
    }

    struct Made: Sendable {
        /// The original's own file if it could not be resized, so that the page still shows what it can.
        let content: OutputContent
        var cacheName: String? = nil
        var diagnostics: [Diagnostic] = []
    }

    static let extensions: Set<String> = ["jpg", "jpeg", "jfif", "png", "webp", "avif"]
    /// WebP has no room for a longer side.
    private static let longestSide: Int = 16383
    /// Starts the name of each cache entry, which holds the hexadecimal hash of a copy and then the copy.
    private static let cacheVersion: String = "v1"

    private var widths: [Int] = [480, 960, 1600]
    private var quality: Int = 80
    private let cacheFolder: String
    private var possible: [RelativePath: Copy] = [:]

    /// Nil if resizing is off or cannot be done.
    init?(of site: SiteFolder, files: [StaticFile], diagnostics: inout [Diagnostic]) {
        cacheFolder = site.stateFolder + "/images"
        func number(_ node: Node, upTo limit: Int, as meaning: String) throws(Diagnostic) -> Int {
            let number = try node.integer()
            guard (1...limit).contains(number) else {
                throw node.unreadable(as: meaning, help: "write a number from 1 to \(limit)")
            }
            return number
        }
        guard let settings = site.settings.images, let resize = settings["resize"], !resize.isEmpty else { return nil }
        do throws(Diagnostic) {
            guard try resize.boolean() else { return nil }
            var chosen = Set<Int>()
            for node in settings["widths"]?.items ?? [] {
                chosen.insert(try number(node, upTo: Self.longestSide, as: "a width"))
            }
            if !chosen.isEmpty { widths = chosen.sorted() }
            if let node = settings["quality"], !node.isEmpty { quality = try number(node, upTo: 100, as: "a quality") }
        } catch {
            diagnostics.append(error)
            return nil
        }
        let folders = (ProcessInfo.processInfo.environment["PATH"] ?? "/usr/bin").pieces(separatedBy: ":")
        guard folders.contains(where: { access($0 + "/vips", X_OK) == 0 }) else {
            diagnostics.append(
                .warning(
                    "images are not resized, because the program 'vips' is not installed", at: resize.location,
                    help: "run 'sudo apt install libvips-tools', or 'brew install vips' on a Mac"))
            return nil
        }
        for file in files where Self.extensions.contains(file.path.fileExtension) && file.path.name.utf8.count < 230 {
            for width in widths {
                if let path = Self.path(of: file, width: width) { possible[path] = Copy(original: file, width: width) }
            }
        }
    }

    var routes: [Route] {
        possible.sorted { $0.key < $1.key }.map { path, copy in
            Route(path: path, target: .file(StaticFile(entry: copy.original.entry, path: path, isAttachment: true)))
        }
    }

    /// Nil for an ordinary file, even one that has a copy's name.
    func copy(for file: StaticFile) -> Copy? {
        possible[file.path].flatMap { $0.original.entry.path == file.entry.path ? $0 : nil }
    }

    /// The copies to offer, with their true widths. The last is as wide as the original, if the settings go that far.
    func copies(of file: StaticFile, header: ImageHeader, in routes: RouteTable) -> [(path: RelativePath, width: Int)] {
        guard [.jpeg, .png, .webp, .avif].contains(header.format), !header.isAnimated else { return [] }
        var found: [(path: RelativePath, width: Int)] = []
        for limit in widths where found.last?.width != header.width {
            let width = min(limit, header.width)
            guard header.height(atWidth: width) < Self.longestSide, let path = Self.path(of: file, width: limit),
                case .file(let routed) = routes[path]?.target, routed.entry.path == file.entry.path
            else { return [] }
            found.append((path, width))
        }
        return found
    }

    /// `hash` is that of the original, if it is known; then a cached copy is found without reading the original.
    func make(_ copy: Copy, hash: ContentHash? = nil) -> Made {
        if let made = hash.flatMap({ cached(cacheName(of: copy, hash: $0)) }) { return made }
        do {
            let original = try Files.read(copy.original.entry.diskPath)
            let name = cacheName(of: copy, hash: ContentHash(of: original))
            if let made = cached(name) { return made }
            let webp = try resize(original, to: copy.width)
            // A cache that cannot be written costs only time.
            try? Files.replace(cacheFolder + "/" + name, with: Bytes(ContentHash(of: webp).hex.utf8) + webp)
            return Made(content: .bytes(webp), cacheName: name)
        } catch {
            let warning = Self.warning(about: copy.original, reason: Diagnostic(wrapping: error).message)
            return Made(content: .file(copy.original.entry.diskPath), diagnostics: [warning])
        }
    }

    func removeCacheEntries(except used: Set<String>) {
        for entry in (try? Files.entries(in: cacheFolder)) ?? [] where !used.contains(entry.name) {
            try? Files.remove(cacheFolder + "/" + entry.name)
        }
    }

    static func warning(about file: StaticFile, reason: String) -> Diagnostic {
        .warning(
            "this image is not resized: \(reason)", path: file.entry.name,
            help: "if the file is damaged, replace it or save it again")
    }

    private static func path(of file: StaticFile, width: Int) -> RelativePath? {
        RelativePath("\(file.path.string).\(width)w.webp")
    }

    private func cacheName(of copy: Copy, hash: ContentHash) -> String {
        "\(Self.cacheVersion)-\(hash.hex)-\(copy.width)-\(quality)"
    }

    private func cached(_ name: String) -> Made? {
        guard let entry = try? Files.read(cacheFolder + "/" + name) else { return nil }
        let webp = Bytes(entry.dropFirst(32))
        return entry.starts(with: ContentHash(of: webp).hex.utf8) ? Made(content: .bytes(webp), cacheName: name) : nil
    }

    /// The image goes through pipes, because vips would read options out of a file's name.
    private func resize(_ original: Bytes, to width: Int) throws -> Bytes {
        let outcome = try Subprocess.run(
            [
                "vips", "thumbnail_source", "[descriptor=0]", ".webp[Q=\(quality)]", String(width),
                "--height=\(Self.longestSide)", "--size=down",
                "--option-string=fail_on=truncated",
            ], input: original, environment: ["VIPS_CONCURRENCY": "1"])
        guard outcome.status == 0, let webp = Self.withoutMetadata(outcome.output) else {
            let said = outcome.errors.pieces(separatedBy: "\n").first { !$0.contains("WARNING") }
            throw Diagnostic.error(
                outcome.timedOut ? "vips took too long" : said.map { "vips says '\($0.trimmed)'" } ?? "vips failed")
        }
        return webp
    }

    /// Keeps only a WebP file's pixels and colour profile. It is done here because vips 8.14 writes EXIF data even
    /// when told to strip it.
    private static func withoutMetadata(_ webp: Bytes) -> Bytes? {
        guard webp.has("RIFF", at: 0), webp.has("WEBP", at: 8) else { return nil }
        var (kept, offset) = (Bytes("WEBP".utf8), 12)
        while offset < webp.count {
            let length = webp.little(offset + 4, 4)
            let end = offset + 8 + length + length % 2
            guard end <= webp.count else { return nil }
            var chunk = Bytes(webp[offset..<end])
            // Of the features that the extended header announces, only the profile and transparency are left.
            if chunk.has("VP8X", at: 0), length > 0 { chunk[8] &= 0x30 }
            if chunk.has("VP8", at: 0) || chunk.has("ALPH", at: 0) || chunk.has("ICCP", at: 0) { kept += chunk }
            offset = end
        }
        let size: Bytes = (0..<4).map { UInt8(truncatingIfNeeded: kept.count >> (8 * $0)) }
        return Bytes("RIFF".utf8) + size + kept
    }
}
