import LenientCoding
import Support

/// The keys of a target of type `folder`.
struct FolderHost: HostKind {
    private enum CodingKeys: String, CodingKey, CaseIterable {
        case folder = "remote"
    }

    static var keys: [any CodingKey] { CodingKeys.allCases }

    private let folder: Located<String>?

    var destination: String { folder?.value ?? "" }

    func check(_ findings: inout KeyFindings) {
        findings.require("remote", toHave: folder?.value)
        findings.refuseControlCharacters(in: folder)
    }

    func remote(in context: DeployContext, options: ConnectionOptions) throws(Diagnostic) -> any Remote {
        let root = Files.resolve(destination, from: context.siteRoot)
        let liesInOwnFolder = context.ownFolders.contains { Files.path(root, isWithin: $0) }
        let holdsSite = Files.path(context.siteRoot, isWithin: root)
        guard !liesInOwnFolder, !holdsSite else {
            throw .error(
                "the remote folder must neither hold the site nor lie in its sources or output", at: folder?.location)
        }
        return FolderRemote(root: root)
    }
}
