import Foundation
import Support

/// Files whose names differ only in letter case, of which a host that ignores case can hold just one.
struct CaseTwins {
    private static let largestRedirect = 4096
    private let groups: [[RelativePath]]

    init(among paths: some Sequence<RelativePath>) {
        groups = Dictionary(grouping: paths, by: \.folded).values.filter { $0.count > 1 }.map { $0.sorted() }
    }

    var isEmpty: Bool { groups.isEmpty }

    /// The twins that such a host can do without: redirect pages and exact copies. Fails if two files matter.
    func dispensable(among files: [RelativePath: DeployRecord.Entry], in folder: LocalFolder) throws -> [RelativePath] {
        var spare: [RelativePath] = []
        var clashes: [Diagnostic] = []
        for group in groups.sorted(by: { $0[0] < $1[0] }) {
            let needed = group.filter { !($0.isPage && Self.isRedirect(folder[$0])) }
            let kept = needed.first ?? group[0]
            spare += group.filter { $0 != kept }
            guard let rival = needed.first(where: { files[$0] != files[kept] }) else { continue }
            clashes.append(
                .error(
                    "the host ignores letter case, so it cannot hold both \(kept) and \(rival)",
                    help: "rename one, or ignore it"))
        }
        guard clashes.isEmpty else { throw Diagnostics(clashes) }
        return spare
    }

    private static func isRedirect(_ file: String) -> Bool {
        guard let page = try? Files.read(file, limit: largestRedirect) else { return false }
        return String(utf8: page).lowercased().replacingOccurrences(of: "\"", with: "").contains("http-equiv=refresh")
    }
}
