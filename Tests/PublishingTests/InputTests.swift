import Content
import Foundation
import Rendering
import Support
import Synchronization
import TestSupport
import Testing

@testable import Publishing

/// Publishes a file that nothing else in apus knows of, and reads it only while rendering.
private final class Motto: Producer {
    let timesRendered = Mutex(0)

    func outputs(for plan: SitePlan, diagnostics: inout [Diagnostic]) -> [Output] {
        let motto = Output.text(at: RelativePath(literal: "motto.txt")) { site, text in
            self.timesRendered.withLock { $0 += 1 }
            var notices: [Diagnostic] = []
            let file = try? site.folder.readIfPresent("extras/the motto.txt", notices: &notices)
            text.append(bytes: file?.bytes ?? [])
        }
        return [motto]
    }
}

@Suite struct InputTests {
    private let motto = Motto()

    private func load(_ root: String, willRead: @escaping @Sendable (Input) -> Void = { _ in }) throws -> Site {
        Site(
            try SiteFolder(root: root, willRead: willRead), options: BuildOptions(),
            producers: [Pages(), motto])
    }

    private func build(_ folder: TemporaryFolder) throws -> String {
        // Stamps are trusted only once the file system's clock has moved on.
        usleep(30_000)
        let site = try load(folder.path)
        #expect(try Build.run(site, into: OutputFolder(of: site.folder)).isWritten)
        return try folder.read("public/motto.txt")
    }

    @Test func aFileThatRenderingReadsIsFingerprintedPresentOrNot() throws {
        let folder = try TemporaryFolder(["site.yml": "title: A"])
        #expect(try build(folder) == "")
        try folder.write("extras/the motto.txt", "one")
        #expect(try build(folder) == "one")
        try folder.write("extras/the motto.txt", "two")
        #expect(try build(folder) == "two")

        try folder.write("extras/unread.txt", "x")
        #expect(try build(folder) == "two")
        #expect(motto.timesRendered.withLock { $0 } == 3, "the last build had nothing to render")

        try Files.remove(folder.path + "/extras/the motto.txt")
        #expect(try build(folder) == "")
    }

    @Test func aFileThatRenderingReadsIsNamedToTheWatcher() throws {
        let folder = try TemporaryFolder(["site.yml": "title: A"])
        let watched = Mutex(Set<Input>())
        let site = try load(folder.path) { input in watched.withLock { _ = $0.insert(input) } }
        let file = Input.entry(folder.path + "/extras/the motto.txt")
        #expect(!watched.withLock { $0.contains(file) })
        _ = site.output(at: RelativePath(literal: "motto.txt"))
        #expect(watched.withLock { $0.contains(file) })
    }
}
