import LenientCoding
import Support
import Testing

@testable import Content

@Suite struct SettingsTests {
    @Test(arguments: [
        ("images: {rezise: true}", "resize"), ("highlight: {line_numbr: true}", "line_number"),
        ("markdwon: {breaks: true}", "markdown"), ("markdown: {brakes: true}", "breaks"),
        ("marked: {smartypant: true}", "smartypants"), ("feed: {limt: 3}", "limit"), ("encrpyt: {tags: []}", "encrypt"),
    ])
    func aMisspeltKeyGetsASuggestion(settings: String, meant: String) throws {
        #expect(try withSite(settings: settings) { $0.warnings.map(\.help) } == ["did you mean '\(meant)'?"])
    }

    @Test(arguments: [
        "images: /images", "images: {resize: false, quality: best}", "markdown: zero", "highlight: false",
        "highlight: {enable: true, line_number: true, auto_detect: false, tab_replace: '', wrap: true, hljs: false}",
        "markdown: {preset: default, render: {html: true, breaks: true}, plugins: [a], anchors: {level: 2, case: ''}}",
        "marked: {gfm: true, pedantic: false, smartLists: true, modifyAnchors: ''}", "encrypt: {enable: true}",
    ])
    func whatOtherProgramsKeepUnderOurKeysIsLeftAlone(settings: String) throws {
        #expect(try withSite(settings: settings) { $0.warnings.map(\.description) } == [])
    }

    @Test(arguments: [
        ("", false), ("hexo_conventions: true", true), ("marked: {breaks: true}", true),
        ("marked: {breaks: true}\nmarkdown: {render: {breaks: false}}", false),
        ("markdown: {breaks: true, render: {breaks: false}}", true),
    ])
    func theSitesOwnOptionWinsOverARenderers(settings: String, breaks: Bool) throws {
        #expect(try withSite(settings: settings) { $0.settings.markdownOptions.breaks } == breaks)
    }

    @Test(arguments: [
        ("Asia/Shanghai", "2024-05-17 09:30", 8 * 3600), ("beijing", "2024-05-17", 8 * 3600),
        ("'-03:30'", "2024-05-17", -12600),
        ("Europe/Berlin", "2024-01-17", 3600), ("Europe/Berlin", "2024-07-17", 7200),
    ])
    func aDateIsAReadingOfTheSitesClock(zone: String, date: String, offset: Int) throws {
        let written = try #require(WrittenDate(date))
        let moment = try withSite(settings: "timezone: \(zone)") { $0.settings.timezone.moment(of: written) }
        #expect(moment.offset == offset && moment.clock == written.clock)
    }
}
