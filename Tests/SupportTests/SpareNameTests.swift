import Support
import Testing

@Test func aNameIsSpareIfItOrAFolderAboveItIsSpeltAnotherWayFirst() {
    let names = [
        "tags/iOS/index.html", "tags/ios/index.html", "tags/ios/page/2/index.html", "tags/iOS/page/2/index.html",
        "caf\u{E9}.png", "cafe\u{301}.png", "A", "a/index.html", "b.html",
    ]
    let paths = names.compactMap { RelativePath($0) }
    #expect(SpareName.needed(among: paths) == Set([1, 2, 5, 7].map { paths[$0] }))
}

@Test func onlyATrueSpareNameIsPublishedAsAnother() {
    let path = RelativePath(literal: "tags/ios/index.html")
    let lookalike = RelativePath(literal: ".apus-case/1/tags/ios/index.html")
    #expect(SpareName.published(SpareName.of(path)) == path)
    #expect(SpareName.published(lookalike) == lookalike)
    #expect(SpareName.published(path) == path)
}
