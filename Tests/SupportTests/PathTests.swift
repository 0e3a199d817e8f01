import Support
import TestSupport
import Testing

@Test(arguments: ["", "/a", "a/", "a//b", ".", "..", "a/../b", "a/./b", "a\0b"])
func aRelativePathCannotLeaveItsFolder(text: String) {
    #expect(RelativePath(text) == nil)
}

@Test func pathsCompareByBytes() {
    #expect(RelativePath("\u{E9}") != RelativePath("e\u{301}"))
    #expect(RelativePath("a/.htaccess")?.fileExtension == "")
    #expect(RelativePath("a.b/c.Tar.GZ")?.fileExtension == "gz")
}

@Test(arguments: [
    ("*.html", "a.html", true), ("*.html", "b/a.html", false), ("**/*.html", "a.html", true),
    ("demo/**", "demo/a/b", true),
    ("./a?c", "abc", true), ("*.{js,css}", "a.css", true), ("[a-c]x", "bx", true), ("[!a-c]x", "bx", false),
    ("[", "[", true),
    ("*a*a*a*a*a*a*a*a*a*b", String(repeating: "a", count: 200), false),
])
func globsMatchWholePaths(pattern: String, path: String, matches: Bool) throws {
    #expect(Glob(pattern).matches(try #require(RelativePath(path))) == matches)
}

@Test func aProgramGetsItsInputAndIsStoppedAtItsDeadline() throws {
    let input = Bytes(repeating: 0x61, count: 1 << 20)
    #expect(try Subprocess.run(["cat"], input: input).output == input)
    #expect(try Subprocess.run(["sh", "-c", "exit 3"]).status == 3)
    #expect(try Subprocess.run(["sleep", "100"], timeout: 1).timedOut)
    #expect(throws: FileError.self) { try Subprocess.run(["apus-no-such-program"]) }
}

@Test func parallelResultsKeepTheirOrder() {
    #expect(Parallel.map(1000, workers: 4) { $0 * 2 } == (0..<1000).map { $0 * 2 })
    #expect(Parallel.map(0) { $0 }.isEmpty)
}

@Test func aListingLosesRepeatsButNotNamesThatOnlyLookAlike() {
    let names = ["b", "caf\u{E9}", "cafe\u{301}", "b"].withoutRepeats { $0 }
    #expect(names.map(\.utf8.count) == [1, 5, 6])
}
