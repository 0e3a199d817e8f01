import Support
import Testing

@testable import Deploy

@Suite struct S3ReplyTests {
    private func reply(_ body: String) -> S3Reply {
        S3Reply(status: 502, contentType: nil, bucketRegion: nil, body: Bytes(body.utf8))
    }

    @Test func aProblemIsInTheServicesWordsIfItHasAny() {
        #expect(reply("<Error><Code>Slow</Code><Message>a &amp; b</Message></Error>").problem == "Slow: a & b")
        #expect(reply("<html><hr>Bad gateway</html>").problem == "HTTP status 502")
    }

    @Test func aControlCharacterInAKeyDoesNotSpoilAListing() {
        #expect(reply("<Contents><Key>a&#x1;b&#27;&#x41;</Key></Contents>").xml()?.text(of: "Key") == "a b A")
    }
}
