import Support

/// Where one name leads today, compared with where it should.
package struct DomainCheck: Sendable {
    package typealias Lookup = (String, DNSAnswer.Kind) throws(Diagnostic) -> [DNSAnswer]

    package enum Verdict: Sendable {
        case here, elsewhere, missing
        /// The record is right, but the host's own name has no address.
        case hostUnknown
    }

    private static let aliasLimit = 16

    package let name: DomainName
    package let verdict: Verdict
    /// The chain of aliases, then the addresses at its end.
    package let found: [DNSAnswer]
    /// The name's own records that lead elsewhere.
    package let stale: [DNSAnswer]
    /// Whether the name has the addresses of the host's name in place of a CNAME.
    package let isFlattened: Bool
    /// The MX records that a plain CNAME on this bare domain would clash with.
    package let endangeredMail: [DNSAnswer]

    package init(_ name: DomainName, host: WebHost, lookup: Lookup) throws(Diagnostic) {
        let (aliases, addresses) = try Self.follow(name.ascii, lookup: lookup)
        let reachesHost = name.ascii == host.alias || aliases.contains { $0.value == host.alias }
        var strays = reachesHost ? [] : addresses.filter { !host.addresses.map(\.text).contains($0.value) }
        let needsHostAddresses = !strays.isEmpty
        if needsHostAddresses, let alias = host.alias {
            let known = try Self.follow(alias, lookup: lookup).addresses.map(\.value)
            strays.removeAll { known.contains($0.value) }
        }
        let verdict: Verdict =
            if addresses.isEmpty {
                reachesHost ? .hostUnknown : aliases.isEmpty ? .missing : .elsewhere
            } else {
                strays.isEmpty ? .here : .elsewhere
            }
        let wantsBareAlias = verdict != .here && host.records(for: [name]).contains(where: \.isAliasAtBareDomain)
        (self.name, self.verdict, found) = (name, verdict, aliases + addresses)
        stale = verdict == .elsewhere ? aliases.first.map { [$0] } ?? strays : []
        isFlattened = verdict == .here && aliases.isEmpty && needsHostAddresses
        let mail = wantsBareAlias ? try lookup(name.ascii, .mail) : []
        // An MX record without a name says that the domain takes no mail.
        endangeredMail = mail.filter { $0.kind == .mail && $0.name == name.ascii && !$0.value.isEmpty }
            .sorted { $0.value < $1.value }
    }

    /// A loop ends with no address.
    private static func follow(
        _ start: String, lookup: Lookup
    ) throws(Diagnostic) -> (aliases: [DNSAnswer], addresses: [DNSAnswer]) {
        var (name, aliases, known): (String, [DNSAnswer], [DNSAnswer]) = (start, [], [])
        while aliases.count < aliasLimit, !aliases.contains(where: { $0.name == name }) {
            // A server that does not recurse leaves the rest of a chain out.
            if !known.contains(where: { $0.name == name }) { known = try lookup(name, .ipv4) }
            if let alias = known.first(where: { $0.name == name && $0.kind == .alias }) {
                aliases.append(alias)
                name = alias.value
                continue
            }
            let all = known.filter { $0.kind == .ipv4 } + (try lookup(name, .ipv6)).filter { $0.kind == .ipv6 }
            return (aliases, all.filter { $0.name == name }.sorted { ($0.type, $0.value) < ($1.type, $1.value) })
        }
        return (aliases, [])
    }
}
