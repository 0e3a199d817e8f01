import Content
import Domains
import LenientCoding
import Support

/// The names that a site is known by, from its settings and its `CNAME` file.
package struct SiteDomains {
    private typealias WrittenName = (text: String, location: SourceLocation?)

    /// The valid names of the `domains` setting, the main one first.
    let listed: [DomainName]
    /// The errors in `domains`, and a warning if the `CNAME` file disagrees with it.
    package private(set) var diagnostics: [Diagnostic] = []
    private let site: SiteFolder

    package init(of site: SiteFolder) {
        self.site = site
        let written = site.settings.domains.map { (text: $0.value, location: Optional($0.location)) }
        listed = Self.names(written, help: "write it like www.example.com", errors: &diagnostics)
        guard let main = listed.first else { return }
        var problems: [Diagnostic] = []
        guard let own = namesInFile(diagnostics: &problems).first, (try? DomainName(own.text)) != main else { return }
        diagnostics.append(
            .warning(
                "this file says '\(own.text)', but the first of 'domains' is \(main.unicode); the file is used",
                at: own.location, help: "remove the file, or make the two agree"))
    }

    /// Those of `domains`, or else of the `CNAME` file, or else the host of `url`. Never empty.
    package func all() throws -> [DomainName] {
        let help = "list your domains in \(site.layout.settingsFile), like 'domains: [www.example.com, example.com]'"
        var errors = diagnostics
        var names = listed
        if site.settings.domains.isEmpty {
            var written = namesInFile(diagnostics: &errors)
            if written.isEmpty, let url = site.settings.url { written = [(site.address.host, url.location)] }
            names = Self.names(written, help: help, errors: &errors)
        }
        guard !errors.hasErrors else { throw Diagnostics(errors) }
        guard !names.isEmpty else { throw Diagnostic.error("this site has no domain", help: help) }
        var seen = Set<DomainName>()
        return names.filter { seen.insert($0).inserted }
    }

    private static func names(_ written: [WrittenName], help: String, errors: inout [Diagnostic]) -> [DomainName] {
        var names: [DomainName] = []
        for (text, location) in written {
            do { names.append(try DomainName(text)) } catch {
                errors.append(.error(error.description, at: location, help: help))
            }
        }
        return names
    }

    private func namesInFile(diagnostics: inout [Diagnostic]) -> [WrittenName] {
        do {
            guard let file = try site.readIfPresent(site.settings.sourceDir + "/CNAME", notices: &diagnostics) else {
                return []
            }
            return file.bytes.split(whereSeparator: \.isSpace).map { (String(utf8: $0), file.location($0.indices)) }
        } catch {
            diagnostics.append(error)
            return []
        }
    }
}
