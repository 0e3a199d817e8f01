import Content
import Deploy
import Support

extension Option {
    static let dryRun: Option = Option(
        name: "dry-run", short: "n", summary: "Show the plan and change nothing on the host")
    static let noBuild: Option = Option(name: "no-build", summary: "Send the output folder as it is")
    static let force: Option = Option(
        name: "force", summary: "Go ahead even if most of the host's files would be deleted")
    static let generate: Option = Option(name: "generate", short: "g", summary: "Build first, which is the default")
}

extension Command {
    static let deploy: Command = Command(
        name: "deploy", aliases: ["d"], operands: "[TARGET]", operandCount: 0...1,
        summary: "Build, then upload what changed",
        details: "TARGET names a file in deploy/. The default is 'production', or the only file there.",
        options: [.dryRun, .noBuild, .force, .generate, .site]
    ) { invocation in
        try deploySite(invocation.openSite(), target: invocation.operands.first, invocation: invocation)
    }
}

/// Also what `apus build --deploy` runs.
func deploySite(_ site: SiteFolder, target: String?, invocation: Invocation) throws {
    try prepareOutput(of: site, building: !invocation.has(.noBuild), console: invocation.console)
}
