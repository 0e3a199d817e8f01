import Support

extension Deployer {
    /// Undoes the host's latest deploy, finished or not, with the guarantees of a deploy. Logs out when done.
    ///
    /// The host's record becomes that of the deploy restored, so each further rollback goes one further back.
    @discardableResult
    package func rollBack() throws -> DeployPlan {
        defer { remote.close() }
        let nothing = Diagnostic.error("the host has no deploy to roll back")
        return try visit(ifNeverDeployed: nothing) { session, state in
            let record = state.record
            guard record.id != nil || record.isPartial else { throw nothing }
            let isHalfDeployed = record.isPartial && !record.isRollingBack
            let goal = isHalfDeployed ? record.id : record.previous
            var next = sparingIgnored(try storedRecord(goal), of: record)
            let saved = record.replacedSince.merging(isHalfDeployed ? [:] : record.replaced) { $1 }
                .filter { next.files[$0.key] == nil && !ignored.covers($0.key) }
            next.restored = saved.mapValues(\.entry)
            let plan = DeployPlan(from: record, to: next.files.merging(next.restored) { $1 }, leaving: next.damaged)
            try checkContent(of: plan, saved: saved)

            let place = goal.map { "deploy \($0)" } ?? "what the host had before the first deploy"
            report(.remark(.notice("\(isDryRun ? "would go" : "going") back to \(place)")))
            let id = DeployRecord.makeID(at: holder.now())
            let change = try prepare(plan, toward: next, id: id, state: state, session: session)
            guard !isDryRun else { return plan }
            for upload in plan.uploads {
                guard let file = saved[upload.path] else { continue }
                try history.keep(
                    [upload.path: file.entry], from: history.replacedFiles(of: file.deploy), isCancelled: isCancelled)
            }
            _ = try change.apply(history: history, report: report)
            try session.publish()
            return plan
        }
    }

    /// Empty for the time before the first deploy.
    private func storedRecord(_ id: String?) throws -> DeployRecord {
        guard let id else { return DeployRecord() }
        guard history.has(id) else { throw Self.absent("deploy \(id)") }
        return try history.record(id)
    }

    private func checkContent(of plan: DeployPlan, saved: [RelativePath: DeployRecord.SavedFile]) throws {
        let lacking = try plan.uploads.filter { upload in
            if isCancelled() { throw Diagnostic.interrupted }
            let copy = saved[upload.path].map { history.replacedFiles(of: $0.deploy) / upload.path }
            let hash = try? ContentHash(ofFile: copy ?? history.content(of: upload.entry))
            return hash == nil || hash != upload.entry.hash
        }
        guard lacking.isEmpty else { throw Self.absent("the earlier content of \(lacking.map(\.path).summary)") }
    }

    private static func absent(_ what: String) -> Diagnostic {
        .error(
            "cannot roll back: \(what) is not in this machine's history",
            help: "nothing was changed; if another machine made that deploy, roll back from there, "
                + "or else deploy the older sources again")
    }
}
