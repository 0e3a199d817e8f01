import Content
import Deploy
import Domains
import Support

extension Command {
    static let domain: Command = Command(
        name: "domain", operands: "[TARGET]", operandCount: 0...1,
        summary: "Print the DNS records that point your domains at the host",
        details: """
            The names come from 'domains' in the settings, else from the site's CNAME file, else from 'url'.
            What they point at is the 'cname' or 'address' of TARGET, a file in deploy/.
            """,
        options: [.site]
    ) { invocation in
        let (site, console) = (try invocation.openSite(), invocation.console)
        console.report(site.warnings)
        let names = try domainNames(of: site)
        let file = try site.deployTarget(named: invocation.operands.first, console: console)
        show(try webHost(of: file, in: site).records(for: names), on: console)
    }
}

/// The names of the site, the main one first. Never empty.
func domainNames(of site: SiteFolder) throws -> [DomainName] {
    var given: [(text: String, location: SourceLocation?)] = site.settings.domains.map { ($0.value, $0.location) }
    if given.isEmpty, Files.isFile(site.sourceFolder + "/CNAME") {
        var notices: [Diagnostic] = []
        let file = try SourceFile.read(
            site.sourceFolder + "/CNAME", name: site.settings.sourceDir + "/CNAME",
            legacyEncoding: site.legacyEncoding, notices: &notices)
        given = file.bytes.split(whereSeparator: \.isSpace).map { (String(utf8: $0), file.location($0.indices)) }
    }
    if given.isEmpty, let url = site.settings.url { given = [(site.address.host, url.location)] }
    let help = "list your domains in \(site.layout.settingsFile), like 'domains: [www.example.com, example.com]'"
    guard !given.isEmpty else { throw Diagnostic.error("this site has no domain", help: help) }
    var (names, errors): ([DomainName], [Diagnostic]) = ([], [])
    for (text, location) in given {
        do { names.append(try DomainName(text)) } catch {
            errors.append(.error(error.description, at: location, help: help))
        }
    }
    guard errors.isEmpty else { throw Diagnostics(errors) }
    return names
}

private func webHost(of file: TargetFile, in site: SiteFolder) throws(Diagnostic) -> WebHost {
    do { return try WebHost(cname: file.target.cname, addresses: file.target.address) } catch {
        let path = TargetFile.all(inSiteAt: site.root).first { $0.name == file.name }?.path
        throw .error(error.message, path: path, help: error.help)
    }
}

/// One table for each zone, since each is edited by itself at its provider.
private func show(_ records: [DNSRecord], on console: Console) {
    guard !records.isEmpty else { return console.say("The site uses the host's own name, so it needs no DNS record.") }
    var seen = Set<String>()
    let tables = records.map(\.name.zone).filter { seen.insert($0).inserted }.map { zone in
        let rows = records.filter { $0.name.zone == zone }.map { [$0.kind.rawValue, $0.name.hostInZone, $0.value] }
        let title = (try? DomainName(zone).unicode).flatMap { $0 == zone ? nil : "\($0) (\(zone))" } ?? zone
        let lines = Console.table([["Type", "Host", "Value"]] + rows).map { "  " + $0 + "\n" }
        return "Enter these records at the DNS provider of \(title):\n\n" + lines.joined()
    }
    console.output(tables.joined(separator: "\n"))
    if records.contains(where: \.isAliasAtBareDomain) {
        console.say(
            """

            Some providers refuse a CNAME at the bare domain (@), and it can clash with mail (MX) records.
            If so, use the provider's ALIAS, ANAME or flattened CNAME, or add the host's IP address to the
            deploy target as 'address' and run this again.
            """)
    }
}
