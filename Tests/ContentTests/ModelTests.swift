import Support
import Testing

@testable import Content

@Suite struct ModelTests {
    @Test(arguments: [
        (":year-:month-:day-:title", "2024-05-17-a-b", ["year": "2024", "month": "05", "day": "17", "title": "a-b"]),
        (":lang/:title", "en/a/b", ["lang": "en", "title": "a/b"]), (":year/:title", "notes/a", nil),
    ])
    func aPatternFindsItsPartsInAName(pattern: String, name: String, parts: [String: String]?) {
        #expect(PathPattern(pattern).match(name) == parts)
    }

    @Test func aNewPostNeverTakesAnOldOnesAbbrlink() throws {
        let settings = "permalink: p/:abbrlink/"
        let before = try catalog(settings: settings, posts: ["old": "title: Same"]).documents.all.map(\.link)
        let after = try catalog(settings: settings, posts: ["old": "title: Same", "new": "title: Same"])
        let links = after.documents.all.map(\.link)
        #expect([links[1]] == before && links[0] != links[1])
    }

    @Test func aCategoryHoldsThePostsOfItsChildren() throws {
        let site = try catalog(posts: ["a": "categories: [Tea, Green]", "b": "categories: tea\ntags: x", "c": ""])
        let categories = try #require(site.editions[0].taxonomy("categories"))
        #expect(categories.terms.indices.map(categories.folder) == ["categories/Tea/", "categories/Tea/Green/"])
        #expect(categories.terms.map { $0.posts.map { site[$0].slug } } == [["b", "a"], ["a"]])
        #expect(site.editions[0].posts.map(site.editions[0].termNames) == [[], ["Tea", "x"], ["Tea", "Green"]])
    }

    @Test func neighboursStopAtTheEnds() throws {
        let site = try catalog(posts: ["a": "", "b": ""])
        let edition = site.editions[0]
        #expect(edition.posts.map { edition.post(olderThan: $0).map { site[$0].slug } } == ["a", nil])
        #expect(edition.posts.map { edition.post(newerThan: $0).map { site[$0].slug } } == [nil, "b"])
    }
}
