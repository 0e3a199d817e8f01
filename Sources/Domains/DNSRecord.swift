import Support

/// One row to enter at a DNS provider.
package struct DNSRecord: Sendable, Hashable {
    package enum Kind: String, Sendable {
        case alias = "CNAME"
        case ipv4 = "A"
        case ipv6 = "AAAA"
    }

    package let kind: Kind
    package let name: DomainName
    package let value: String

    /// DNS allows no other record beside a CNAME, and a zone's own name always has some.
    package var isAliasAtBareDomain: Bool { kind == .alias && name.ascii == name.zone }
}

/// What a site's domains must point at.
package struct WebHost: Sendable {
    let alias: String?
    let addresses: [IPAddress]

    /// Takes the values of a deploy target's `cname` and `address`, at least one of which must be given.
    package init(cname: String?, addresses: [String]) throws(Diagnostic) {
        let given: [IPAddress] = try addresses.compactMap(\.cleanedName.nonEmpty).map { text throws(Diagnostic) in
            guard let address = IPAddress(text) else {
                throw .error(
                    "'\(text)' is not an IP address", help: "write it like 203.0.113.7; a name goes under 'cname'")
            }
            return address
        }
        alias = try cname?.cleanedName.nonEmpty.map { text throws(Diagnostic) in
            guard IPAddress(text) == nil else {
                throw .error("'cname' takes a name, and \(text) is an IP address", help: "write 'address: \(text)'")
            }
            do { return try DomainName.hostName(text) } catch {
                throw .error("\(error)", help: "write it like 'cname: site-123.example.net'")
            }
        }
        self.addresses = given.isEmpty ? PagesService.addresses(behind: alias ?? "") : given
        guard alias != nil || !self.addresses.isEmpty else {
            throw .error(
                "this target does not say what the domains should point at",
                help:
                    "add 'cname: site-123.example.net' or 'address: 203.0.113.7', as your host's control panel shows it"
            )
        }
    }

    /// Where both are known, a bare domain gets the addresses and any other name the alias. The host's own name needs
    /// no record.
    package func records(for names: [DomainName]) -> [DNSRecord] {
        var seen = Set<DNSRecord>()
        return names.filter { $0.ascii != alias }.flatMap { name in
            if let alias, name.ascii != name.zone || addresses.isEmpty {
                return [DNSRecord(kind: .alias, name: name, value: alias)]
            }
            return addresses.map { DNSRecord(kind: $0.kind, name: name, value: $0.text) }
        }.filter { seen.insert($0).inserted }
    }
}
