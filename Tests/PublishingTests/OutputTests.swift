import Content
import Foundation
import Support
import TestSupport
import Testing

@testable import Publishing
@testable import Rendering

private func siteWithOnePost() throws -> TestSite {
    let site = try TestSite("-- content/img/a.png --\npicture")
    try site.post("tea")
    return site
}

@Test func aRebuildWritesOnlyWhatChangedAndRemovesItsOwnStaleFiles() throws {
    let site = try siteWithOnePost()
    try site.post("old", date: "2020-01-01")
    try site.build()
    let stamp = FileStamp(of: site.folder.path + "/public/tea/index.html")
    try site.build()
    #expect(site.report.written.isEmpty && FileStamp(of: site.folder.path + "/public/tea/index.html") == stamp)
    try site.folder.write("content/img/a.png", "changed")
    #expect(try site.build()["img/a.png"] == "changed")
    #expect(site.report.written.map(\.string) == ["img/a.png"])
    try Files.remove(site.folder.path + "/content/posts/old.md")
    try site.build()
    #expect(
        !site.folder.exists("public/old") && !site.folder.exists("public/archives/2020")
            && !site.folder.exists(".apus/displaced"))
}

@Test func othersFilesAreDisplacedAndGitIsLeftAlone() throws {
    let site = try siteWithOnePost()
    try site.add("-- public/gone/index.html --\nfirst\n-- public/index.html --\nHexo's\n-- public/.git/HEAD --\nref")
    let output = try site.build()
    #expect(output["gone/index.html"] == nil && output[".git/HEAD"] == "ref\n")
    #expect(site.said == ["notice: moved 2 files that apus did not write from public/ to .apus/displaced/"])
    try site.add("-- public/gone/index.html --\nsecond\n-- public/img/a.png --\nedited by hand")
    let folder = try OutputFolder(of: SiteFolder(root: site.folder.path))
    #expect(try folder.clean().displaced == 2)
    #expect(try site.folder.files(in: "public") == [".git/HEAD": "ref\n"])
    #expect(
        try site.folder.files(in: ".apus/displaced") == [
            "gone/index.html": "first\n", "index.html": "Hexo's\n", "img/a.png": "edited by hand\n",
        ])
    #expect(try site.folder.read(".apus/displaced-2/gone/index.html") == "second\n")
}

@Test func errorsAreAllReportedAndLeaveTheLastGoodOutput() throws {
    let site = try siteWithOnePost()
    let good = try site.build()
    try site.post("tea", date: "last week")
    try site.post("b", "permalink: a/")
    try site.post("a")
    try site.add("-- themes/default/templates/404.html --\n\n{{ 1 | nope }}")
    #expect(try site.build() == good)
    #expect(
        site.said.map { $0.prefix(60) } == [
            "content/posts/b.md:3:12: error: content/posts/a.md and conte",
            "content/posts/tea.md:2:7: error: 'last week' is not a date",
            site.said[2].prefix(60),
        ])
    #expect(site.said[2].hasPrefix("themes/default/templates/404.html:2:8: error:"))
    let partial = try site.build(.keepGoing)
    #expect(partial["a/index.html"] != nil && partial["tea/index.html"] == good["tea/index.html"])
    #expect(try OutputFolder(of: SiteFolder(root: site.folder.path)).record?.hasErrors == true)
}

@Test func strictBuildsStopAtAWarning() throws {
    let site = try TestSite("-- content/posts/undated.md --\nWords.")
    #expect(try site.build(.strict).isEmpty)
    #expect(try site.build()["undated/index.html"] != nil)
}

@Test(arguments: [
    ".", "..", "content", "content/posts", "content/out", "themes", "deploy", ".apus/out", "site.yml", "notes",
])
func anOutputFolderThatHoldsOtherThingsIsRefused(out: String) throws {
    let site = try siteWithOnePost()
    try site.folder.write("notes/mine.txt", "mine")
    #expect(throws: Diagnostic.self) { try site.build(out: out) }
    #expect(try site.folder.read("notes/mine.txt") == "mine" && site.folder.exists("content/posts/tea.md"))
}

@Test func filesAndFoldersCanTradePlaces() throws {
    let site = try TestSite("-- content/a --\nfile\n-- content/b/c --\ninner")
    try site.build()
    for name in ["a", "b"] { try Files.removeTree(site.folder.path + "/content/" + name) }
    try site.add("-- content/a/c --\ninner\n-- content/b --\nfile")
    #expect(try site.build() == site.build(out: "clean"))
}

@Test func aDamagedRecordOrOutputIsRepaired() throws {
    let site = try siteWithOnePost()
    let good = try site.build()
    try site.folder.write("public/img/a.png", "PICTURE\n")
    #expect(try site.build() == good)
    for (name, text) in try site.folder.files(in: ".apus/output") {
        try site.folder.write(".apus/output/" + name, text.replacing("tea", with: "tee"))
    }
    #expect(try site.build() == good)
    #expect(site.report.written.isEmpty)
}

@Test func oneWorkerGivesTheSameBytesAsMany() throws {
    let site = try TestSite(settings: "per_page: 3")
    for number in 0..<60 {
        try site.post(
            "p\(number)", "tags: [t\(number % 7), T\(number % 5)]",
            body: "~~a~~ www.example.org/\(number)\n\n|a|\n|-|\n|b|")
    }
    #expect(try site.build(out: "one", workers: 1) == site.build(out: "many", workers: 8))
}

@Test func theEmbeddedThemeIsTheOneOnDisk() throws {
    let folder = Files.resolve("../../../themes/default", from: #filePath)
    let onDisk = try Files.walk(folder) { $0.name.hasPrefix(".") }.reduce(into: [:]) {
        $0[$1.path] = try Files.read(folder / $1.path)
    }
    #expect(ThemeFiles.builtIn == onDisk)
}
