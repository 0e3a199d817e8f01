import Content
import Deploy

extension Command {
    static let rollback: Command = Command(
        name: "rollback", operands: "[TARGET]", operandCount: 0...1, completion: .targets,
        summary: "Put the previous deploy back",
        details: "The files come from this machine's history. Each further rollback goes one deploy further back.",
        options: [.dryRun, .site]
    ) { invocation in
        let site = try invocation.openSite()
        for file in try site.deployTargets(named: invocation.operands.first, console: invocation.console) {
            try withDeployer(for: file, of: site, invocation: invocation) { deployer, printer in
                printer.summarize(try deployer.rollBack(), as: "Rolled back")
            }
        }
    }
}
