import Support
import Testing

@Test func sha1MatchesThePublishedVectors() {
    #expect(sha1Hex("") == "da39a3ee5e6b4b0d3255bfef95601890afd80709")
    #expect(sha1Hex("abc") == "a9993e364706816aba3e25717850c26c9cd0d89d")
}

@Test func aContentHashIsReadAndWrittenInHexadecimal() {
    let hash = ContentHash(high: 0x0123_4567_89AB_CDEF, low: 0xFEDC_BA98_7654_3210)
    #expect(hash.hex == "0123456789abcdeffedcba9876543210")
    #expect(ContentHash(hex: hash.hex.uppercased()) == hash)
    #expect(ContentHash(hex: String(repeating: "g", count: 32)) == nil)
}
