import Content
import Deploy
import Foundation
import Support

extension SiteFolder {
    /// The targets that a command acts on, in order. Prints their warnings.
    func deployTargets(named name: String?, console: Console) throws -> [TargetFile] {
        var notices: [Diagnostic] = []
        var warnings: [Diagnostic] = []
        let targets = try TargetFile.chosen(
            named: name, inSiteAt: root, hexoDeploy: settingsNode["deploy"],
            environment: ProcessInfo.processInfo.environment, warnings: &warnings
        ) { try files.text(at: $0, notices: &notices) }
        console.report(notices + warnings)
        return targets
    }
}
