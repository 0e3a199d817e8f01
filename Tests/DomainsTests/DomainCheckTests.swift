import Support
import Testing

@testable import Domains

/// `zone` has lines such as `www.example.com CNAME host.example.net`, and is served without recursion.
private func check(_ zone: String) throws -> DomainCheck {
    let kinds: [String: DNSAnswer.Kind] = ["A": .ipv4, "AAAA": .ipv6, "CNAME": .alias]
    let records = try zone.pieces(separatedBy: "\n").map { $0.pieces(separatedBy: " ") }.map {
        DNSAnswer(name: $0[0], kind: try #require(kinds[$0[1]]), value: $0[2], ttl: 60)
    }
    let host = try WebHost(cname: "host.example.net", addresses: ["2001:DB8:0::7"])
    return try DomainCheck(DomainName("example.com"), host: host) { name, kind in
        records.filter { $0.name == name && ($0.kind == kind || $0.kind == .alias) }
    }
}

@Test(arguments: [
    ("", DomainCheck.Verdict.missing),
    ("example.com AAAA 2001:db8::7", .here),
    ("example.com AAAA 2001:db8::7\nexample.com A 192.0.2.1", .elsewhere),
    ("example.com CNAME a.org\na.org CNAME host.example.net\nhost.example.net A 192.0.2.7", .here),
    ("example.com CNAME host.example.net", .hostUnknown),
    ("example.com CNAME gone.example.net", .elsewhere),
    ("example.com CNAME a.org\na.org CNAME example.com", .elsewhere),
])
func judgesWhereANameLeads(zone: String, verdict: DomainCheck.Verdict) throws {
    #expect(try check(zone).verdict == verdict)
}

private let reply: Bytes =
    [0, 1, 0x81, 0x80, 0, 1, 0, 2, 0, 0, 0, 0] + [1, 0x41, 2, 0x63, 0x6E, 0, 0, 1, 0, 1]
    + [0xC0, 12, 0, 5, 0, 1, 0, 0, 1, 0, 0, 4, 1, 0x62, 0xC0, 14] + [
        0xC0, 34, 0, 1, 0, 1, 0, 0, 0, 9, 0, 4, 192, 0, 2, 7,
    ]

@Test func readsCompressedNamesAndEachTTL() {
    let read = DNSAnswer.all(in: reply)?.map { "\($0.name) \($0.type) \($0.value) \($0.ttl)" }
    #expect(read == ["a.cn CNAME b.cn 256", "b.cn A 192.0.2.7 9"])
}

@Test func aDamagedReplyIsRefusedOrReadWithinItsBounds() {
    for index in reply.indices {
        #expect(DNSAnswer.all(in: Bytes(reply[..<index])) == nil)
        for byte in UInt8.min...UInt8.max {
            var damaged = reply
            damaged[index] = byte
            #expect(DNSAnswer.all(in: damaged)?.count ?? 0 <= 2)
        }
    }
}

@Test(arguments: [
    ("192.0.2.7:8080", "192.0.2.7 8080"), ("[::1]:53", "::1 53"), ("2001:db8::7", "2001:db8::7 0"),
    ("Web.Example.net", "web.example.net 0"), ("a.net:0", nil), ("a.net:70000", nil), ("a.net/x", nil), (":80", nil),
])
func readsAHostAndPort(text: String, expected: String?) {
    #expect(Endpoint(text).map { "\($0.host) \($0.port ?? 0)" } == expected)
}

@Test(arguments: [
    ("git@github.com:Ada/blog.git", "ada.github.io"), ("https://gitlab.com/ada/blog", "ada.gitlab.io"),
    ("git@example.net:ada/blog.git", nil),
])
func knowsThePagesNameOfARepository(address: String, expected: String?) {
    #expect(PagesService.hostName(forRepository: address) == expected)
}
