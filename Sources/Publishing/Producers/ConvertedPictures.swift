import Content
import Support

/// The JPEG files that are published for HEIC pictures, which are kept in `.apus/converted`.
final class ConvertedPictures: Producer {
    private let cache: PictureCache

    init(of site: SiteFolder) { cache = PictureCache(folder: site.stateFolder + "/converted") }

    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        let files = plan.routes.routes.compactMap(\.file)
        if !ImageSettings.hasVips {
            diagnostics += files.filter(\.isHEIC).map {
                Self.warning(about: $0, reason: "the program 'vips' is not installed", help: Vips.installingHelp)
            }
        }
        return files.filter(\.becomesJPEG).map { file in
            Output(route: Route(path: file.path, target: .file(file))) { bench in
                do {
                    bench.text.append(bytes: try self.jpeg(of: file))
                    return .written
                } catch {
                    bench.warnings.append(
                        Self.warning(
                            about: file, reason: Diagnostic(wrapping: error).message, help: "export it as a JPEG file"))
                    return .copy(of: file.entry)
                }
            }
        }
    }

    func finishBuild() { cache.removeUnused() }

    /// The cache goes by the file's stamp, so that an unchanged picture is not read.
    func jpeg(of file: StaticFile) throws -> Bytes {
        func convert() throws -> Bytes { try Vips.jpeg(from: Files.read(file.entry.diskPath)) }
        guard file.entry.isSettled else { return try convert() }
        var facts = Facts()
        facts.add(file.entry.name, stamp: file.entry.stamp)
        return try cache.picture(for: facts.hash.hex, orMake: convert)
    }

    private static func warning(about file: StaticFile, reason: String, help: String) -> Diagnostic {
        .warning(
            "most browsers cannot show this HEIC picture, and it is not converted: \(reason)", path: file.entry.name,
            help: help)
    }
}
