import Deploy
import Foundation
import Support
import Synchronization

/// Tells how a deploy is going: with a bar on a terminal, and in plain lines elsewhere.
final class DeployPrinter: Sendable {
    /// A longer plan is listed only in a dry run, or with `--verbose`.
    private static let longestList = 20
    private static let timeBetweenLines = Duration.seconds(5)
    private let console: Console
    private let destination: String
    private let isDryRun: Bool
    private let start = ContinuousClock.now
    private let lastLine = Mutex(ContinuousClock.now)

    init(console: Console, destination: String, isDryRun: Bool) {
        self.console = console
        self.destination = destination
        self.isDryRun = isDryRun
    }

    @Sendable func show(_ event: DeployEvent) {
        switch event {
        case .remark(let remark): console.report([remark])
        case .planned(let plan): list(plan)
        case .uploading(let progress): show(progress)
        case .switching: console.say("Uploaded and checked; switching over")
        case .checking(let done, let total): console.progress("Comparing", done: done, of: total)
        }
    }

    func summarize(_ plan: DeployPlan, as action: String) {
        let bytes = byteSize(plan.byteCount)
        let sent = plan.uploads.count
        let deleted = plan.deletions.count
        let kept = plan.unchangedCount
        if plan.isEmpty {
            console.say("\(destination) is up to date: \(kept) unchanged")
        } else if isDryRun {
            console.say(
                "Dry run for \(destination): \(sent) to send (\(bytes)), \(deleted) to delete, \(kept) unchanged")
        } else {
            let seconds = String(format: "%.1f", (ContinuousClock.now - start) / .seconds(1))
            console.say(
                "\(action) \(destination) in \(seconds) s: \(sent) sent (\(bytes)), \(deleted) deleted, \(kept) unchanged"
            )
        }
    }

    func summarize(_ found: Verification) {
        let lines = found.changed.map { "  changed  \($0)" } + found.missing.map { "  missing  \($0)" }
        for line in lines { console.output(line.printable + "\n") }
        for name in found.foreign { console.say("  other    \(name)") }
        console.say(
            "Compared \(counted(found.checkedCount, "file")) on \(destination): \(found.changed.count) changed, "
                + "\(found.missing.count) missing, and \(found.foreign.count) more that apus did not write")
        if found.isPartial {
            let help = "deploy again, or roll back"
            console.report([.error("the last deploy to \(destination) did not finish", help: help)])
        }
        guard !lines.isEmpty else { return }
        let help = isDryRun ? "verify without --dry-run, then deploy" : "the next deploy repairs it"
        console.report([.error("\(destination) differs from what was deployed", help: help)])
    }

    private func list(_ plan: DeployPlan) {
        let lines =
            plan.uploads.map { ($0.isNew ? "  add     " : "  update  ") + $0.path.string }
            + plan.deletions.map { "  delete  \($0)" }
        if isDryRun || lines.count <= Self.longestList { return lines.forEach(console.say) }
        lines.forEach(console.detail)
        console.say("\(plan.uploads.count) to send, \(plan.deletions.count) to delete")
    }

    private func show(_ progress: UploadProgress) {
        let label = "\(byteSize(progress.bytes)) of \(byteSize(progress.totalBytes))"
        guard !console.isTerminal else { return console.progress(label, done: progress.bytes, of: progress.totalBytes) }
        lastLine.withLock { time in
            guard .now - time >= Self.timeBetweenLines else { return }
            time = .now
            console.say("Sent \(label)")
        }
    }
}
