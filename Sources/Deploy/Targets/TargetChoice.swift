import LenientCoding
import Support

extension TargetFile {
    /// The targets that a command acts on, in order: a file in `deploy/`, or else entries of `hexoDeploy`, the `deploy:`
    /// of a Hexo site's settings. Never empty.
    ///
    /// `read` gives a file of the site by its path from `root`.
    package static func chosen(
        named name: String?, inSiteAt root: String, hexoDeploy: Node?, environment: [String: String],
        warnings: inout [Diagnostic], read: (String) throws -> SourceFile
    ) throws -> [TargetFile] {
        let files = all(inSiteAt: root)
        let hasFittingFile = files.contains { name == nil || $0.name == name }
        if !hasFittingFile {
            let entries = try fromHexo(hexoDeploy, named: name, environment: environment, warnings: &warnings)
            guard entries.isEmpty else { return entries }
        }
        if let name, files.isEmpty, let types = hexoTypes(in: hexoDeploy).joined(separator: ", ").nonEmpty {
            throw Diagnostic.error("there is no deploy target '\(name)'", help: "the targets are: \(types)")
        }
        return [try TargetFile(named: name, inSiteAt: root, warnings: &warnings, read: read)]
    }
}

extension [TargetFile] {
    /// The target that the site's domains should lead to: the first that says where they point, or else the first.
    package var forDomains: TargetFile? { first(where: \.target.saysWhereDomainsPoint) ?? first }
}
