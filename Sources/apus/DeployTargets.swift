import Content
import Deploy
import Support

extension SiteFolder {
    /// The targets that a command acts on, in order. Prints their warnings.
    func deployTargets(named name: String?, console: Console) throws -> [TargetFile] {
        var (notices, warnings): ([Diagnostic], [Diagnostic]) = ([], [])
        let file = try TargetFile(named: name, inSiteAt: root, warnings: &warnings) { try read($0, notices: &notices) }
        console.report(notices + warnings)
        return [file]
    }
}
