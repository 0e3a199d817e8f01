import Content
import Deploy
import Foundation
import Support

extension SiteFolder {
    /// The targets that a command acts on, in order: a file in `deploy/`, or else entries of Hexo's `deploy:` setting.
    /// Prints their warnings.
    func deployTargets(named name: String?, console: Console) throws -> [TargetFile] {
        var (notices, warnings): ([Diagnostic], [Diagnostic]) = ([], [])
        let (files, entries) = (TargetFile.all(inSiteAt: root), settingsNode["deploy"])
        var targets: [TargetFile] = []
        if !files.contains(where: { name == nil || $0.name == name }) {
            targets = try TargetFile.fromHexo(
                entries, named: name, environment: ProcessInfo.processInfo.environment, warnings: &warnings)
        }
        if targets.isEmpty {
            if let name, files.isEmpty, let types = TargetFile.hexoTypes(in: entries).joined(separator: ", ").nonEmpty {
                throw Diagnostic.error("there is no deploy target '\(name)'", help: "the targets are: \(types)")
            }
            targets = [
                try TargetFile(named: name, inSiteAt: root, warnings: &warnings) {
                    try self.files.text(at: $0, notices: &notices)
                }
            ]
        }
        console.report(notices + warnings)
        return targets
    }
}
