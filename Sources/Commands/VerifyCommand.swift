import Deploy

extension Command {
    static let verify: Command = Command(
        name: "verify", operands: "[TARGET]", operandCount: 0...1, completion: .targets,
        summary: "Compare the host's files with what was deployed",
        details: "Exits 1 if a file was changed or removed. The next deploy, from any machine, repairs it.",
        options: [.dryRun] + Option.httpOptions + [.from, .site]
    ) { invocation in
        if !invocation.has(.http), let option = Option.httpOptions.first(where: invocation.has) {
            throw invocation.mistake("--\(option.name) needs --http")
        }
        let project = try Project(invocation)
        var isSound = true
        for file in try project.targets(named: invocation.operands.first) {
            if invocation.has(.http) {
                let files = try withDeployer(for: file, of: project, invocation: invocation) { deployer, _ in
                    try deployer.recordedFiles()
                }
                try verifyOverHTTP(files, of: project, target: file, invocation: invocation)
                continue
            }
            try withDeployer(for: file, of: project, invocation: invocation) { deployer, printer in
                let found = try deployer.verify()
                printer.summarize(found)
                isSound = isSound && found.isSound
            }
        }
        guard isSound else { throw ReportedFailure() }
    }
}
