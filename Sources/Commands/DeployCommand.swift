import Content
import Deploy
import Foundation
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
        name: "deploy", aliases: ["d"], operands: "[TARGET]", operandCount: 0...1, completion: .targets,
        summary: "Build, then upload what changed",
        details: "TARGET names a file in deploy/. The default is 'production', or the only file there.",
        options: [.dryRun, .noBuild, .force, .generate, .json, .site]
    ) { invocation in
        try deploySite(invocation.openSite(), target: invocation.operands.first, invocation: invocation)
    }
}

/// Also what `apus build --deploy` runs.
func deploySite(_ site: SiteFolder, target: String?, invocation: Invocation) throws {
    let files = try site.deployTargets(named: target, console: invocation.console)
    let output = try prepareOutput(of: site, building: !invocation.has(.noBuild), invocation: invocation)
    defer { withExtendedLifetime(output) {} }
    for file in files {
        try withDeployer(for: file, of: site, invocation: invocation) { deployer, printer in
            let plan = try deployer.deploy(site.outputFolder)
            printer.summarize(plan, as: "Deployed to")
            invocation.console.record {
                $0.deploys = ($0.deploys ?? []) + [JSONReport.Deployed(plan, to: file, isDryRun: deployer.isDryRun)]
            }
        }
    }
}

/// Finds the target's credentials, and lets Ctrl-C stop `work` cleanly.
func withDeployer<Outcome>(
    for file: TargetFile, of site: SiteFolder, invocation: Invocation,
    _ work: (Deployer, DeployPrinter) throws -> Outcome
) throws -> Outcome {
    let console = invocation.console
    console.report(file.target.cautions)
    var typedPassword: String?
    func ask(_ question: String) -> String? {
        typedPassword = console.ask(question, hidden: true)
        return typedPassword
    }
    let ownFolders = [site.outputFolder, site.sourceFolder] + site.workFolders
    let context = DeployContext(
        siteRoot: site.root, ownFolders: ownFolders, stateFolder: site.stateFolder,
        environment: ProcessInfo.processInfo.environment,
        askpassProgram: Bundle.main.executablePath ?? CommandLine.arguments[0],
        askSecret: console.canAsk ? ask : nil)
    var deployer = try Deployer(for: file, in: context)
    deployer.allowSecondLogin(to: file, in: context, typedPassword: typedPassword)
    let printer = DeployPrinter(
        console: console, destination: file.target.destination, isDryRun: invocation.has(.dryRun))
    deployer.isDryRun = invocation.has(.dryRun)
    deployer.isForced = invocation.has(.force)
    deployer.report = printer.show
    deployer.isCancelled = { Interruption.hasCome }
    Interruption.catchFirst()
    defer { for number in [SIGINT, SIGTERM] { signal(number, SIG_DFL) } }
    let outcome = try work(deployer, printer)
    guard !Interruption.hasCome else {
        throw Diagnostic.error("interrupted after finishing with \(file.target.destination)")
    }
    return outcome
}
