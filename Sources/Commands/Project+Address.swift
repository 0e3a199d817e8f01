import Content
import Deploy
import Domains
import Publishing
import Support

extension Project {
    /// The addresses that `apus init` and `hexo init` write.
    private static let exampleAddresses: Set<String> = [
        "https://www.example.com", "http://example.com", "http://yoursite.com",
    ]

    /// Whether the site's `url` is still the one that it was made with.
    var hasExampleAddress: Bool { site.map { Self.exampleAddresses.contains($0.address.origin) } ?? false }

    /// The site's names on a target, the main one first: the target's own, or those in a finished folder's `CNAME`
    /// file, or the site's. Never empty.
    func domains(on target: DeployTarget, console: Console) throws -> [DomainName] {
        var written = target.site.domains.map { (text: $0.value, location: Optional($0.location)) }
        if written.isEmpty, let address = target.site.address { written = [(address.host, target.site.url?.location)] }
        if written.isEmpty, let folder = readyFolder(for: target), Files.isFile(folder.path + "/CNAME") {
            let file = SourceFile(path: folder.name + "/CNAME", bytes: try Files.read(folder.path + "/CNAME"))
            written = file.bytes.split(whereSeparator: \.isSpace).map { (String(utf8: $0), file.location($0.indices)) }
        }
        guard written.isEmpty else {
            var seen = Set<DomainName>()
            return try written.map(Self.domain).filter { seen.insert($0).inserted }
        }
        guard hasSettings else {
            throw Diagnostic.error(
                "this target does not say what the site's address is", path: target.path,
                help: "add 'url: https://www.example.com', or 'domains: [www.example.com, example.com]'")
        }
        let domains = SiteDomains(of: try siteToBuild())
        let names = try domains.all()
        console.report(domains.diagnostics)
        return names
    }

    private static func domain(_ text: String, at location: SourceLocation?) throws -> DomainName {
        do { return try DomainName(text) } catch {
            throw Diagnostic.error(error.description, at: location, help: "write it like www.example.com")
        }
    }

    /// What to tell before the built site goes to a target.
    func addressWarnings(for file: TargetFile) -> [Diagnostic] {
        guard let site else { return [] }
        let isFirstDeploy = !Files.exists("\(stateFolder)/history/\(file.name)")
        guard isFirstDeploy, hasExampleAddress else { return [] }
        return [
            .warning(
                "'url' is still the example, so feeds and the sitemap point at \(site.address.host)",
                at: site.settings.url?.location, help: "put your own address there, and deploy again")
        ]
    }
}
