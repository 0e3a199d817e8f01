import Support
import TestSupport
import Testing

@testable import Preview

@Test(
    arguments: [
        ("bytes=0-0", .part(0..<1)), ("bytes=2-", .part(2..<10)), ("bytes=-3", .part(7..<10)),
        ("bytes=-30", .part(0..<10)), ("Bytes=5-99999999999999999999", .part(5..<10)), ("bytes=10-", .unsatisfiable),
        ("bytes=-0", .unsatisfiable), ("bytes=5-2", .whole), ("bytes=0-1,4-5", .whole), ("bytes=-", .whole),
        ("lines=1-2", .whole),
    ] as [(String, RequestedRange)])
func rangesFollowTheRFC(header: String, range: RequestedRange) {
    #expect(RequestedRange(header, size: 10) == range)
}

@Test func aRangeNeverLeavesTheFile() {
    var random = SeededRandom(seed: 1)
    let ends = ["", "0", "1", "7", "8", "9223372036854775807", "99999999999999999999", "-", "x"]
    for _ in 0..<2000 {
        let (header, size) = ("bytes=\(random.pick(ends))-\(random.pick(ends))", random.int(0...9))
        guard case .part(let range) = RequestedRange(header, size: size) else { continue }
        #expect(!range.isEmpty && range.clamped(to: 0..<size) == range, "\(header) of \(size)")
    }
}

@Test(arguments: [
    ("localhost", true), ("LOCALHOST.:4000", true), ("blog.localhost:1", true), ("127.0.0.1:4000", true),
    ("[::1]:4000", true), ("[::1]", true), ("laptop.local:4000", true), ("example.com", false),
    ("localhost.example.com:4000", false), ("127.0.0.1.example.com", false), ("notlocalhost", false), ("", false),
])
func onlyTheMachinesOwnNamesAreAnswered(header: String, isAllowed: Bool) {
    #expect(HostPolicy(names: ["laptop.local"]).allows(header) == isAllowed)
}

@Test(arguments: [
    ("/", "to /blog/"), ("/blog", "to /blog/"), ("/blog/", "index.html"), ("/index.html", "nowhere"),
    ("/blog/a", "a.html"), ("/blog/a/", "a/index.html"), ("/blog/%E8%8C%B6", "to /blog/%E8%8C%B6/"),
    ("/blog//%e8%8c%b6/", "茶/index.html"), ("/blog/cafe%CC%81", "caf\u{E9}"), ("/blog/a.html/", "nowhere"),
    ("/blog/a/../a.html", "nowhere"), ("/blog/a.html%00", "nowhere"), ("/blogs/", "nowhere"),
])
func addressesLeadWhereAHostWouldLead(address: String, expected: String) {
    let paths = Set(
        ["index.html", "a.html", "a/index.html", "茶/index.html", "caf\u{E9}"].compactMap(RelativePath.init))
    switch RequestTarget(of: address, root: "/blog/", contains: paths.contains) {
    case .output(let path): #expect(path.string == expected)
    case .redirect(let location): #expect("to " + location == expected)
    case .nowhere: #expect("nowhere" == expected)
    }
}

@Test(arguments: [("<body>a", "</BODY>"), ("<body><script>'</body>'</script>", ""), ("a", "</body><!-- </body> -->")])
func theScriptGoesAtTheRealEndOfTheBody(before: String, after: String) {
    let page = String(utf8: PreviewPage.decorating(Bytes((before + after).utf8), version: "1", errors: []))
    #expect(page == before + LiveReload.scriptTag(version: "1") + after)
}
