import Content
import Rendering
import Support

/// Brings an output folder up to date with a site, wholly or not at all.
package enum Build {
    package struct Report: Sendable {
        package var diagnostics: [Diagnostic] = []
        /// Whether the output folder now holds this build.
        package var isWritten: Bool = false
        package var fileCount: Int = 0
        package var written: [RelativePath] = []
        package var removed: [RelativePath] = []
    }

    /// Which problems stop the output from being written.
    package enum Strictness: Sendable {
        case keepGoing, normal, strict

        fileprivate func allows(_ diagnostics: [Diagnostic]) -> Bool {
            switch self {
            case .keepGoing: true
            case .normal: !diagnostics.hasErrors
            case .strict: diagnostics.allSatisfy { $0.severity == .notice }
            }
        }
    }

    /// `progress` is told how many files are done, and of how many.
    package static func run(
        _ site: Site, into output: OutputFolder, strictness: Strictness = .normal, workers: Int = Parallel.workerCount,
        stopwatch: Stopwatch = Stopwatch(), progress: @Sendable (Int, Int) -> Void = { _, _ in }
    ) throws(FileError) -> Report {
        let fingerprint = Fingerprint(of: site)
        let skipped = reportIfUnchanged(site, fingerprint: fingerprint, output: output, strictness: strictness)
        stopwatch.lap("compare with the last build")
        if let skipped { return skipped }

        let results = try stage(site, into: output, workers: workers, progress: progress)
        stopwatch.lap("render and write")

        let warned = site.view.bodies.withDiagnostics
        let outputWarnings = results.flatMap(\.warnings)
        var report = Report(diagnostics: site.diagnostics + site.view.bodies.diagnostics(of: warned) + outputWarnings)
        var record = OutputRecord()
        gather(results, into: &record, report: &report)
        guard strictness.allows(report.diagnostics) else {
            try output.discardStaging()
            return Report(diagnostics: report.diagnostics)
        }
        record.hasErrors = report.diagnostics.hasErrors
        report.diagnostics += CleanedPhoto.notice(about: record.locatedPhotos)
        record.photoTreatment = CleanedPhoto.treatment(under: site.folder.settings.imageSettings)
        record.hasDrafts = site.options.includesDrafts
        record.warnedSources = warned.map { site.catalog[$0].source.path }
        record.namesReadLater = fingerprint.namesReadLater
        if !record.hasErrors, outputWarnings.isEmpty {
            record.inputs = fingerprint.hash(including: record.namesReadLater)
        }

        report.removed = output.existing.keys.filter { record.entries[$0] == nil }.sorted()
        if record.hasErrors { keepWhatFailed(&report, in: &record, last: output.record) }
        let displaced = try output.commit(record, staged: report.written, stale: report.removed)
        report.diagnostics += output.notice(displacing: displaced)
        if !record.hasErrors { for producer in site.producers { producer.finishBuild() } }
        stopwatch.lap("move into place")
        report.isWritten = true
        report.fileCount = record.entries.count
        return report
    }

    /// A build that is skipped still gives the warnings of the last.
    private static func reportIfUnchanged(
        _ site: Site, fingerprint: Fingerprint, output: OutputFolder, strictness: Strictness
    ) -> Report? {
        guard let record = output.record, let inputs = record.inputs,
            inputs == fingerprint.hash(including: record.namesReadLater), output.isAsRecorded
        else { return nil }
        let sources = Set(record.warnedSources)
        let warned = site.catalog.documents.ids.filter { sources.contains(site.catalog[$0].source.path) }
        let diagnostics = (site.diagnostics + site.view.bodies.diagnostics(of: warned)).inReadingOrder()
        return Report(
            diagnostics: diagnostics, isWritten: strictness.allows(diagnostics), fileCount: record.entries.count)
    }

    /// What is published only on demand comes second, when the pages have shown what they use.
    private static func stage(
        _ site: Site, into output: OutputFolder, workers: Int, progress: @Sendable (Int, Int) -> Void
    ) throws(FileError) -> [Stager.Result] {
        let stager = Stager(for: site, into: output)
        try Files.makeFolders(output.staging)
        let unconditional = site.outputs.filter { !$0.route.isOnDemand }
        let first = output.ignoresLetterCase ? withoutCaseTwins(unconditional) : unconditional
        let results = stager.stage(first, workers: workers) { if $0.isMultiple(of: 64) { progress($0, first.count) } }
        let demanded = site.demandedOutputs
        return results + stager.stage(demanded, workers: workers) { progress($0, demanded.count) }
    }

    private static func gather(_ results: [Stager.Result], into record: inout OutputRecord, report: inout Report) {
        record.entries.reserveCapacity(results.count)
        for result in results {
            switch result.outcome {
            case .failed(let error): report.diagnostics.append(error)
            case .unchanged(let entry): record.entries[result.path] = entry
            case .staged(let entry):
                record.entries[result.path] = entry
                report.written.append(result.path)
            }
        }
        report.diagnostics = report.diagnostics.inReadingOrder()
    }

    /// After errors, a page that looks stale may only have failed, so it stays unless it is in a new file's way.
    private static func keepWhatFailed(_ report: inout Report, in record: inout OutputRecord, last: OutputRecord?) {
        let files = Set(report.written)
        let folders = Set(report.written.flatMap(\.ancestors))
        let stale = report.removed
        report.removed = stale.filter { folders.contains($0) || $0.ancestors.contains(where: files.contains) }
        for path in Set(stale).subtracting(report.removed) { record.entries[path] = last?.entries[path]?.withoutSource }
    }

    /// On a disk that ignores case, a redirect from another spelling would land on the page itself.
    static func withoutCaseTwins(_ outputs: [Output]) -> [Output] {
        var taken = Set(outputs.filter { $0.route.redirect == nil }.map { $0.path.string.lowercased() })
        return outputs.filter { $0.route.redirect == nil || taken.insert($0.path.string.lowercased()).inserted }
    }
}
