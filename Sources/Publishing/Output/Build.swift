import Content
import Support

/// Renders a site and brings an output folder up to date with it.
package struct Build: Sendable {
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
            self == .keepGoing
                || !diagnostics.contains { $0.severity == .error || $0.severity == .warning && self == .strict }
        }
    }

    private enum Outcome: Sendable {
        case unchanged(OutputRecord.Entry)
        case staged(OutputRecord.Entry)
        case failed(Diagnostic)
    }

    private struct StagedCopy: Sendable {
        let route: Route
        let outcome: Outcome
        let cacheName: String?
        let diagnostics: [Diagnostic]
    }

    private let site: Site
    private let folder: String
    private let staging: String
    private let existing: [RelativePath: FileStamp]
    private let recorded: [RelativePath: OutputRecord.Entry]

    /// `progress` is told how many files are done, and of how many.
    package static func run(
        _ site: Site, into output: OutputFolder, strictness: Strictness = .normal, workers: Int = Parallel.workerCount,
        stopwatch: Stopwatch = Stopwatch(), progress: @Sendable (Int, Int) -> Void = { _, _ in }
    ) throws(FileError) -> Report {
        let fingerprint = site.fingerprint
        stopwatch.lap("compare with the last build")
        if let record = output.record, record.inputs != nil, record.inputs == fingerprint, output.isAsRecorded {
            let diagnostics = (site.diagnostics + site.bodyDiagnostics(of: record.warnedDocuments)).inReadingOrder()
            return Report(
                diagnostics: diagnostics, isWritten: strictness.allows(diagnostics), fileCount: record.entries.count)
        }
        let build = Build(
            site: site, folder: output.path, staging: output.staging, existing: output.existing,
            recorded: output.record?.entries ?? [:])
        var routes = site.routes.routes.filter { !$0.isAttachment }
        try Files.makeFolders(output.staging)
        if Files.exists(Files.parent(of: output.staging) + "/STAGING") { routes = withoutCaseTwins(routes) }
        var outcomes = build.stage(routes, workers: workers, progress: progress)
        var copies: [StagedCopy] = []
        if routes.count < site.routes.routes.count {
            let wanted = site.publishedRoutes.filter(\.isAttachment)
            let attachments = wanted.filter { build.copy(at: $0) == nil }
            routes += attachments
            outcomes += build.stage(attachments, workers: workers) { _, _ in }
            copies = build.stageCopies(
                among: wanted, after: zip(routes, outcomes), workers: workers, progress: progress)
            routes += copies.map(\.route)
            outcomes += copies.map(\.outcome)
        }

        stopwatch.lap("render and write")

        var record = OutputRecord()
        record.warnedDocuments = site.documentsWithDiagnostics
        var report = Report(diagnostics: site.diagnostics + site.bodyDiagnostics(of: record.warnedDocuments))
        report.diagnostics += copies.flatMap(\.diagnostics)
        record.entries.reserveCapacity(routes.count)
        for (route, outcome) in zip(routes, outcomes) {
            switch outcome {
            case .failed(let error): report.diagnostics.append(error)
            case .unchanged(let entry): record.entries[route.path] = entry
            case .staged(let entry):
                record.entries[route.path] = entry
                report.written.append(route.path)
            }
        }
        report.diagnostics = report.diagnostics.inReadingOrder()
        (record.hasErrors, record.hasDrafts) = (report.diagnostics.hasErrors, site.showsDrafts)
        if !record.hasErrors, copies.allSatisfy(\.diagnostics.isEmpty) { record.inputs = fingerprint }
        guard strictness.allows(report.diagnostics) else {
            try output.discardStaging()
            return Report(diagnostics: report.diagnostics)
        }
        report.removed = output.existing.keys.filter { record.entries[$0] == nil }.sorted()
        if record.hasErrors { keepWhatFailed(&report, in: &record, recorded: build.recorded) }
        report.diagnostics += output.notice(
            displacing: try output.commit(record, staged: report.written, stale: report.removed))
        if !record.hasErrors { site.resizer?.removeCacheEntries(except: Set(copies.compactMap(\.cacheName))) }
        stopwatch.lap("move into place")
        (report.isWritten, report.fileCount) = (true, record.entries.count)
        return report
    }

    /// After errors, a page that looks stale may only have failed, so it stays unless it is in a new file's way.
    private static func keepWhatFailed(
        _ report: inout Report, in record: inout OutputRecord, recorded: [RelativePath: OutputRecord.Entry]
    ) {
        let (files, folders) = (Set(report.written), Set(report.written.flatMap(\.ancestors)))
        let stale = report.removed
        report.removed = stale.filter { folders.contains($0) || $0.ancestors.contains(where: files.contains) }
        for path in Set(stale).subtracting(report.removed) { record.entries[path] = recorded[path] }
    }

    /// On a disk that ignores case, a redirect from another spelling would land on the page itself.
    static func withoutCaseTwins(_ routes: [Route]) -> [Route] {
        var taken = Set(routes.filter { !$0.isRedirect }.map { $0.path.string.lowercased() })
        return routes.filter { !$0.isRedirect || taken.insert($0.path.string.lowercased()).inserted }
    }

    private func stage(_ routes: [Route], workers: Int, progress: @Sendable (Int, Int) -> Void) -> [Outcome] {
        let makeBuffer: @Sendable () -> TextBuffer = { TextBuffer(capacity: 1 << 16) }
        return Parallel.map(routes.count, workers: workers, state: makeBuffer) { buffer, index in
            if index.isMultiple(of: 64) { progress(index, routes.count) }
            buffer.truncate(to: 0)
            let route = routes[index]
            do {
                if case .file(let file) = route.target { return try stage(file) }
                try site.render(route, into: &buffer)
                return try buffer.withBytes { try stage($0, at: route.path) }
            } catch {
                return failure(error)
            }
        }
    }

    private func failure(_ error: any Error) -> Outcome {
        guard let error = error as? FileError else { return .failed(Diagnostic(wrapping: error)) }
        // One full disk fails every file, and should be said once.
        let isWrite = Files.path(error.path, isWithin: staging)
        return .failed(.error(isWrite ? "cannot write the output: \(error.reason)" : error.description))
    }

    private func copy(at route: Route) -> ImageResizer.Copy? {
        if case .file(let file) = route.target { site.resizer?.copy(for: file) } else { nil }
    }

    /// Resized images come last, when the hashes of their originals are known.
    private func stageCopies(
        among routes: [Route], after staged: Zip2Sequence<[Route], [Outcome]>, workers: Int,
        progress: @Sendable (Int, Int) -> Void
    ) -> [StagedCopy] {
        guard let resizer = site.resizer else { return [] }
        var hashes: [RelativePath: ContentHash] = [:]
        for (route, outcome) in staged {
            switch outcome {
            case .staged(let entry), .unchanged(let entry): hashes[route.path] = entry.hash
            case .failed: break
            }
        }
        let copies = routes.compactMap { route in copy(at: route).map { (route, $0, hashes[$0.original.path]) } }
        return Parallel.map(copies.count, workers: workers) { index in
            progress(index, copies.count)
            let (route, copy, hash) = copies[index]
            let made = resizer.make(copy, hash: hash)
            let outcome: Outcome
            do {
                switch made.content {
                case .bytes(let bytes): outcome = try bytes.withUnsafeBufferPointer { try stage($0, at: route.path) }
                case .file: outcome = try stage(StaticFile(entry: copy.original.entry, path: route.path))
                }
            } catch { outcome = failure(error) }
            return StagedCopy(route: route, outcome: outcome, cacheName: made.cacheName, diagnostics: made.diagnostics)
        }
    }

    private func stage(_ bytes: ByteSpan, at path: RelativePath) throws(FileError) -> Outcome {
        let hash = ContentHash(of: bytes)
        if existingHash(at: path, size: bytes.count) == hash {
            return .unchanged(.init(hash: hash, stamp: existing[path]))
        }
        let target = staging / path
        // Most pages have a folder to themselves, so trying the file first would nearly always fail.
        if path.name == "index.html" { try Files.makeFolders(Files.parent(of: target)) }
        let file = try Files.create(target, exclusive: true)
        try file.write(bytes)
        try file.close()
        return .staged(.init(hash: hash))
    }

    private func stage(_ file: StaticFile) throws(FileError) -> Outcome {
        let (entry, path) = (file.entry, file.path)
        let source = entry.stamp.isSettled(at: entry.seenAt) ? entry.stamp : nil
        if let present = existingHash(at: path, size: entry.stamp.size) {
            let known = recorded[path].flatMap { $0.source == entry.stamp ? $0.hash : nil }
            let hash = if let known { known } else { try ContentHash(ofFile: entry.diskPath) }
            if hash == present { return .unchanged(.init(hash: hash, stamp: existing[path], source: source)) }
        }
        return .staged(.init(hash: try Files.copy(entry.diskPath, to: staging / path), source: source))
    }

    /// The hash of the file in the output, if it has this size. It is read only if its stamp has changed.
    private func existingHash(at path: RelativePath, size: Int) -> ContentHash? {
        guard let stamp = existing[path], stamp.kind == .file, stamp.size == size else { return nil }
        if let entry = recorded[path], entry.stamp == stamp { return entry.hash }
        return try? ContentHash(ofFile: folder / path)
    }
}
