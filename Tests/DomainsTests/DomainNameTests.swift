import Domains
import Testing

@Test(arguments: [
    "www.example.com", "WWW.Example.COM", "https://www.example.com/", "//www.example.com", "www.example.com.",
    " \u{FEFF}www.exam\u{200B}ple.com\u{3000}\r\n", "www。example．com｡", "ｈｔｔｐ：／／ｗｗｗ.example.com",
])
func aPastedNameIsCleaned(text: String) throws {
    #expect(try DomainName(text).ascii == "www.example.com")
}

@Test(arguments: [
    ("example.com", "example.com", "@"), ("www.example.com", "example.com", "www"),
    ("example.com.cn", "example.com.cn", "@"), ("a.b.example.co.uk", "example.co.uk", "a.b"),
    ("博客.例子.中国", "xn--fsqu00a.xn--fiqs8s", "xn--9krq6q"),
])
func theZoneIsTheRegisteredDomain(text: String, zone: String, host: String) throws {
    let name = try DomainName(text)
    #expect(name.zone == zone)
    #expect(name.hostInZone == host)
}

@Test func bothSpellingsOfANameAreEqual() throws {
    #expect(try DomainName("例子.中国") == DomainName("XN--FSQU00A.xn--fiqs8s"))
    #expect(try DomainName("xn--fsqu00a.xn--fiqs8s").unicode == "例子.中国")
    #expect(try DomainName("faß.de").ascii == "xn--fa-hia.de")
}

@Test(arguments: [
    "", "https://", "localhost", "co.uk", "example.com/blog", "example.com:8080", "203.0.113.7", "a..example.com",
    "-a.example.com", "a b.example.com", "*.example.com", "example.com\nexample.org", "example.com\0.org",
    "me@example.com", String(repeating: "a", count: 64) + ".com",
])
func whatIsNoDomainIsRefused(text: String) {
    #expect(throws: DomainError.self) { try DomainName(text) }
}
