import Testing

@testable import Deploy

@Suite struct FTPReplyTests {
    @Test(arguments: 1...9) func repliesAreReadHoweverTheyAreCut(length: Int) {
        let bytes = Array("350-One\r\n200 is not the end\r\n350 Ready\r\n550 没有\n250\r\n213 1".utf8)
        var reader = FTPReplyReader()
        for start in stride(from: 0, to: bytes.count, by: length) { reader.append(bytes[start...].prefix(length)) }
        #expect(reader.replies.map(\.description) == ["350 Ready", "550 没有", "250 "])
    }
}
