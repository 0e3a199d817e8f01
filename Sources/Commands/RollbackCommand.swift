import Deploy

extension Command {
    static let rollback: Command = Command(
        name: "rollback", operands: "[TARGET]", operandCount: 0...1, completion: .targets,
        summary: "Put the previous deploy back",
        details: "The files come from this machine's history. Each further rollback goes one deploy further back.",
        options: [.dryRun, .from, .site]
    ) { invocation in
        let project = try Project(invocation)
        for file in try project.targets(named: invocation.operands.first) {
            try withDeployer(for: file, of: project, invocation: invocation) { deployer, printer in
                printer.summarize(try deployer.rollBack(), as: "Rolled back")
            }
        }
    }
}
