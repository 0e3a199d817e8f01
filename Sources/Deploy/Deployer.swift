import Foundation
import Support

package enum DeployEvent: Sendable {
    case remark(Diagnostic)
    /// The plan has passed every check, and nothing live has changed yet.
    case planned(DeployPlan)
    /// Comes from any thread, but one at a time.
    case uploading(UploadProgress)
    /// Everything is on the host, and is about to go live.
    case switching
}

/// Makes a host hold the files of a folder, such that each live file is at every moment wholly old or wholly new.
package struct Deployer {
    package var isDryRun = false
    /// Allows deleting more than half of the site.
    package var isForced = false
    package var report: @Sendable (DeployEvent) -> Void = { _ in }
    package var isCancelled: @Sendable () -> Bool = { false }

    let history: DeployHistory
    var historyLength = 5
    var ignored = IgnoreRules([])
    var holder = LockHolder.current
    /// The waits before each attempt to reconnect.
    var pauses: [TimeInterval] = [0.1, 0.5, 1, 2, 4, 8]
    private let remote: any Remote
    private let index: OutputIndex

    /// `stateFolder` is the site's `.apus`.
    init(remote: any Remote, targetName: String, stateFolder: String) {
        self.remote = remote
        history = DeployHistory(folder: "\(stateFolder)/history/\(targetName)")
        index = OutputIndex(cacheFile: stateFolder + "/output-index")
    }

    /// Gives the plan that was carried out, or in a dry run the one that would be. Logs out when done.
    @discardableResult
    package func deploy(_ folder: String) throws -> DeployPlan {
        defer { remote.close() }
        let files = try scan(folder)
        let reconnecting = ReconnectingRemote(remote, pauses: pauses) {
            report(.remark(.notice("reconnecting: \($0)")))
        }
        let session = try HostSession(reconnecting, isCancelled: isCancelled)
        if isDryRun {
            let listing =
                try session.inspect([HostLayout.folder]) == [.folder] ? try session.list(HostLayout.folder) : []
            return try prepare(files, state: try HostState(of: session, listing: listing), session: session).plan
        }

        let lock = HostLock(on: session, holder: holder)
        session.checkpoint = lock.renewIfDue
        var spentFolders: [RelativePath] = []
        defer { withExtendedLifetime(session) { lock.release(alsoRemoving: spentFolders) } }
        let listing = try lock.acquire { report(.remark(.notice("the remote folder was missing, and has been made"))) }
        let state = try HostState(of: session, listing: listing)
        if state.wasInterrupted { report(.remark(.notice("the last deploy was interrupted; carrying on from there"))) }
        try state.repair(session)
        let change = try prepare(files, state: state, session: session)
        try history.keep(files, from: folder, isCancelled: isCancelled)
        try history.add(state.record)
        let current = try change.apply(history: history, report: report)
        spentFolders = [HostLayout.staging]
        try session.remote.publish(watcher: BatchWatcher(isCancelled: isCancelled))
        do {
            try history.add(current)
            try history.prune(keeping: historyLength, current: current)
        } catch {
            report(.remark(.warning("the site is live, but its history was not updated: \(error)")))
        }
        return change.plan
    }

    private func scan(_ folder: String) throws -> [RelativePath: DeployRecord.Entry] {
        let files = Files.isFolder(folder) ? try index.scan(folder, ignoring: ignored) : [:]
        guard !files.isEmpty else {
            throw Diagnostic.error("\(folder) has nothing to deploy", help: "run `apus build`")
        }
        let unfit = files.keys.sorted().compactMap { path in
            remote.objection(to: path).map {
                Diagnostic.error("cannot send \(path.string.debugDescription): \($0)", help: "rename it, or ignore it")
            }
        }
        guard unfit.isEmpty else { throw Diagnostics(unfit) }
        return files
    }

    /// Plans the change and checks it, without touching the host.
    private func prepare(
        _ files: [RelativePath: DeployRecord.Entry], state: HostState, session: HostSession
    ) throws -> HostChange {
        let record = state.record
        let wanted = files.merging(record.files.filter { ignored.covers($0.key) }) { $1 }
        let plan = DeployPlan(from: record, to: wanted)
        if plan.deletions.count * 2 > record.files.count, !isForced {
            let message =
                "this deploy would delete \(plan.deletions.count) of the \(record.files.count) files on the host"
            let help = "see which with --dry-run; if that is what you want, add --force"
            guard isDryRun else { throw Diagnostic.error(message, help: help) }
            report(.remark(.warning(message + ", so it needs --force")))
        }
        let survey = try HostSurvey(for: plan, record: record, session: session)
        let next = DeployRecord(
            id: DeployRecord.makeID(at: holder.now()), previous: record.id, files: wanted,
            folders: record.folders.subtracting(plan.emptiedFolders + plan.foldersInTheWay).union(survey.missingFolders)
        )
        report(.planned(plan))
        if !plan.vanishingPages.isEmpty {
            report(.remark(.warning("the addresses of these pages will stop working: \(plan.vanishingPages.summary)")))
        }
        if isDryRun, !survey.foreignFiles.isEmpty {
            report(
                .remark(.notice("would save and replace files that apus did not write: \(survey.foreignFiles.summary)"))
            )
        }
        return HostChange(session: session, state: state, plan: plan, survey: survey, next: next)
    }
}

extension [RelativePath] {
    /// The first few, for a message.
    var summary: String {
        prefix(5).map(\.string).joined(separator: ", ") + (count > 5 ? " and \(count - 5) more" : "")
    }
}
