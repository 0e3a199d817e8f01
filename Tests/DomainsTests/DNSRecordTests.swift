import Domains
import Support
import Testing

private func rows(cname: String? = nil, addresses: [String] = [], _ names: String...) throws -> [String] {
    try WebHost(cname: cname, addresses: addresses).records(for: names.map { try DomainName($0) })
        .map { "\($0.kind.rawValue) \($0.name.hostInZone) \($0.value)" }
}

@Test func everyNameIsAnAliasOfTheHost() throws {
    #expect(
        try rows(cname: "Host.Example.net.", "example.com", "www.example.com", "WWW.example.com")
            == ["CNAME @ host.example.net", "CNAME www host.example.net"])
}

@Test func theBareDomainPrefersAddresses() throws {
    #expect(
        try rows(
            cname: "host.example.net", addresses: ["203.0.113.7", "2001:DB8::7"], "example.com", "www.example.com")
            == ["A @ 203.0.113.7", "AAAA @ 2001:db8::7", "CNAME www host.example.net"])
}

@Test func aHostMayBeAPublicSuffix() throws {
    #expect(try rows(cname: "github.io", "www.example.com") == ["CNAME www github.io"])
}

@Test func noNameIsAnAliasOfItself() throws {
    #expect(try rows(cname: "me.github.io", "me.github.io").isEmpty)
}

@Test(
    arguments: [(nil, []), (" ", [""]), ("203.0.113.7", []), ("a b", []), (nil, ["example.net"]), (nil, ["1.2.3"])]
        as [(String?, [String])])
func aHostThatCannotBePointedAtIsRefused(cname: String?, addresses: [String]) {
    #expect(throws: Diagnostic.self) { try WebHost(cname: cname, addresses: addresses) }
}
