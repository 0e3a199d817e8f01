import Support

/// A checked plan, ready to be carried out on a locked host.
struct HostChange {
    let session: RemoteSession
    let state: RecoveredState
    let plan: DeployPlan
    let survey: ObstacleSurvey
    /// The record that the host ends with.
    let next: DeployRecord
    /// Holds the content of the uploads.
    let history: DeployHistory
    let report: @Sendable (DeployEvent) -> Void

    func apply() throws {
        let record = state.record
        let stillWanted = session.writesInPlace ? [] : plan.uploads.map(\.staged)
        try session.removeFiles(Set(state.leftovers).subtracting(stillWanted).sorted())
        let needsRecord = !plan.isEmpty || record.isPartial || next.id != record.id || next.damaged != record.damaged
        guard needsRecord else { return try staging.send(try missingAccessRules()) }
        if session.writesInPlace { try writeInPlace() } else { try writeThroughJournal() }
    }

    var staging: Staging { Staging(session: session, report: report) }

    func missingAccessRules() throws -> [Staging.File] {
        let rules = Bytes(HostLayout.denyAll.utf8)
        let path = HostLayout.accessRules
        guard !state.hasAccessRules, !session.isUndotted else { return [] }
        let local = try session.scratchFile(holding: rules)
        return [Staging.File(name: path, local: local, remote: path, size: rules.count, isDispensable: true)]
    }

    /// Pages, feeds and indexes refer to other files, so they go live after the rest.
    var waves: [[DeployPlan.Upload]] {
        [plan.uploads.filter { !$0.refersToOthers }, plan.uploads.filter(\.refersToOthers)]
    }

    /// Makes the folders that the uploads need, and removes what has their names.
    func makeWay() throws {
        // A full disk may refuse a folder, so as many as can be are made before anything is deleted.
        let leaving = Set(plan.filesInTheWay)
        let waiting = survey.missingFolders.filter { ($0.ancestors + [$0]).contains(where: leaving.contains) }
        try session.makeFolders(Array(survey.missingFolders.subtracting(waiting)))
        try session.removeFiles(plan.filesInTheWay)
        try session.removeFolders(plan.foldersInTheWay)
        try session.makeFolders(Array(waiting))
    }

    func removeWhatIsLeft() throws {
        try session.removeFiles(Set(plan.deletions).subtracting(plan.filesInTheWay).sorted())
        try session.removeFoldersIfEmpty(plan.emptiedFolders)
    }
}
