import Support
import TestSupport
import Testing

@testable import Publishing

struct CheckTests {
    private func outcomes(_ site: TestSite) throws -> [LostAddress.Outcome] {
        try AddressCheck(site.load(), against: site.folder.path + "/old").lost.map(\.outcome)
    }

    @Test(arguments: [
        "<title>It’s A - B | Test</title>", "<title>Test · It&#39;s A - B</title>",
        "<title>It's A - B_Test</title>", "<meta property='og:title' content='It&#39;s A - B'>",
        "<title>Test</title><h1>Test</h1><h1><a>It's A - B</a></h1>",
    ])
    func titleIsFoundInAnyThemesFormat(html: String) throws {
        let site = try TestSite("-- old/p/17/index.html --\n" + html)
        try site.post("new", "title: It's A - B")
        #expect(try outcomes(site) == [.matched(link: "/new/", by: .title)])
    }

    @Test func headingWithinADeletedPostIsNotItsTitle() throws {
        let site = try TestSite("-- old/p/17/index.html --\n<title>Deleted | Test</title><h1>Setup</h1>")
        try site.post("new", "title: Setup")
        #expect(try outcomes(site) == [.gone])
    }

    @Test func slugAndTitleThatDisagreeMatchNothing() throws {
        let site = try TestSite("-- old/p/one/index.html --\n<title>Second | Test</title>")
        try site.post("one", "title: First")
        try site.post("two", "title: Second")
        #expect(try outcomes(site) == [.ambiguous(["/one/", "/two/"])])
    }

    @Test func onlyThePostOfTheSameDayInheritsASharedSlug() throws {
        let site = try TestSite("-- old/2023/05/17/review/index.html --\n\n-- old/2024/05/16/review/index.html --\n")
        try site.post("review")
        #expect(try outcomes(site) == [.gone, .matched(link: "/review/", by: .slug)])
    }

    @Test func renderedDraftIsNeverATarget() throws {
        let site = try TestSite("-- old/p/plan/index.html --\n", settings: "render_drafts: true")
        try site.post("plan", "published: false")
        #expect(try outcomes(site) == [.gone])
    }

    @Test func checkFindsWhatAHostAndABrowserFind() throws {
        let site = try TestSite(hexo: "-- source/old/index.htm --\n<html>\n-- source/images/a.png --\n")
        try site.post("a", body: "[a](/old/) [b](/old) ![c](../../../../images/a.png) ![d](../../../../images/b.png)")
        let errors = LinkCheck(try site.load()).diagnostics.filter { $0.severity == .error }
        #expect(errors.map(\.message) == ["the image or file '../../../../images/b.png' is missing"])
    }

    @Test func linksOutsideTheRootAreNotJudged() throws {
        let site = try TestSite(settings: "url: https://example.com/blog/")
        try site.post("a", body: "[a](https://example.com/shop/) [b](#n) [c](#) <a name=\"n\"></a> [d](/blog/gone/)")
        let errors = LinkCheck(try site.load()).diagnostics.filter { $0.severity == .error }
        #expect(errors.map(\.message) == ["the link '/blog/gone/' leads nowhere"])
    }
}
