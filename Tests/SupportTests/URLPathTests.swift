import Support
import Testing

@Test(arguments: [
    ("/a/b/", "c", "a/b/c"), ("/a/b.html", "c/", "a/c/"), ("/a/b/", "../../../../c.png", "c.png"),
    ("/a/b/", "..", "a/"),
    ("/a/b", ".", "a/"), ("/", "./a//b", "a/b"), ("/a/", "50%#?.png", "a/50%#?.png"),
])
func aReferenceLeadsWhereABrowserGoes(page: String, reference: String, expected: String) {
    #expect(URLPath(decoded: page).following(reference).decoded == expected)
}

@Test(arguments: [
    ("/blog", ""), ("/blog/", ""), ("/blog/%E8%8C%B6/?a=/b#c", "茶/"), ("/blogs/", nil), ("/blog/../a", nil),
    ("/a/%2E%2E/blog/b", "b"),
])
func aPathIsTakenBelowTheRoot(address: String, expected: String?) {
    #expect(URLPath(encoded: address).below(URLPath(encoded: "/blog/"))?.decoded == expected)
}

@Test(arguments: [
    ("/", "index.html"), ("/a", "a.html"), ("/a/", "a/index.html"), ("/old/", "old/index.htm"),
    ("/old", "old/index.htm"),
    ("/a.html/", nil), ("/b", nil),
])
func aHostAnswersWithTheFileOrTheFoldersPage(address: String, expected: String?) {
    let files = ["index.html", "a.html", "a/index.html", "old/index.htm"]
    #expect(Destination(of: URLPath(encoded: address)) { files.contains($0.string) }.file?.string == expected)
}
