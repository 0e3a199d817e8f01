import Content
import LenientCoding
import Support

/// A page or feed that the old site had and the new one lacks.
package struct LostAddress: Sendable {
    package enum Evidence: String, Sendable {
        case spelling, slug, title, abbrlink, redirect, list
    }

    /// Links are percent-encoded.
    package enum Outcome: Sendable, Equatable {
        case matched(link: String, by: Evidence)
        case ambiguous([String])
        /// Its page is known, but no redirect can be written at the old address.
        case unwritable(link: String)
        /// It has a redirect that leads nowhere.
        case brokenRedirect
        case gone, goneList, goneFeed
    }

    /// Percent-encoded, from the top of the host.
    package let link: String
    package let outcome: Outcome
}

/// Compares a site with an earlier version of it.
package struct AddressCheck: Sendable {
    package let oldCount: Int
    package private(set) var lost: [LostAddress] = []
    /// Style sheets, scripts, fonts and images that are gone, as they are after any change of theme.
    package private(set) var lostAssets: [RelativePath] = []
    package private(set) var lostDownloads: [RelativePath] = []

    /// `old` is an output folder or a sitemap file. A site with errors is refused, as it may lack some of its posts.
    package init(_ site: Site, against old: String) throws {
        guard !site.diagnostics.hasErrors else { throw Diagnostics(site.diagnostics) }
        let (address, published) = (site.folder.address, PublishedSite(site))
        let files = try OldSite.files(at: old, address: address)
        var pages: [RelativePath: OldPage] = [:]
        for file in files where file.kind == .page {
            if let diskPath = file.diskPath { pages[file.path] = OldPage(html: try Files.read(diskPath)) }
        }
        let matcher = AddressMatcher(site, published: published, old: files.map(\.path), pages: pages)
        oldCount = files.count
        for file in files {
            let link = address.root + file.path.asAddress.percentEncodedPath
            switch (published.destination(of: link), file.kind) {
            case (.route, _), (.elsewhere, _): break
            case (_, .asset): lostAssets.append(file.path)
            case (_, .download): lostDownloads.append(file.path)
            case (_, .feed): lost.append(LostAddress(link: link, outcome: .goneFeed))
            case (_, .page):
                var outcome = published.route(at: file.path.string) == nil ? matcher.match(file.path) : .brokenRedirect
                if case .matched(let target, _) = outcome, !Self.canRedirect(link, at: file.path, in: site) {
                    outcome = .unwritable(link: target)
                }
                lost.append(LostAddress(link: link, outcome: outcome))
            }
        }
    }

    private static func canRedirect(_ link: String, at old: RelativePath, in site: Site) -> Bool {
        guard let path = site.folder.address.outputPath(for: link) else { return false }
        return (path == old || path.parent == old) && ([path] + path.ancestors).allSatisfy { site.routes[$0] == nil }
    }

    /// Appends a redirect for each match to `redirects.yml`, and returns how many. What is there stays.
    package func recordRedirects(in folder: SiteFolder) throws -> Int {
        let lines = lost.compactMap { address -> String? in
            guard case .matched(let link, _) = address.outcome else { return nil }
            return "\(Self.scalar(address.link)): \(Self.scalar(link))"
        }
        guard !lines.isEmpty else { return 0 }
        guard folder.holds(Redirect.fileName) else {
            throw Diagnostic.error(
                "this link leads outside the site", path: Redirect.fileName, help: "replace it with a file")
        }
        let path = Files.resolve(folder.root + "/" + Redirect.fileName)
        var notices: [Diagnostic] = []
        var (text, lineEnd, earlier) = ("", "\n", [Node.Entry]())
        if Files.exists(path) {
            let file = try folder.read(Redirect.fileName, notices: &notices)
            earlier = try Node.parse(file, warnings: &notices).entries
            text = String(utf8: file.bytes)
            if try Files.read(path).contains(0x0D) { lineEnd = "\r\n" }
        }
        var kept = text.pieces(separatedBy: "\n", keepingEmpty: true)
        while let last = kept.last, ["", "{}", "..."].contains(last.trimmed) { kept.removeLast() }
        let indent = kept.first { !["#", "-", nil].contains($0.trimmed.first) }?.prefix { $0 == " " } ?? ""
        let all = kept + lines.map { String(indent) + $0 } + [""]
        let result = SourceFile(path: Redirect.fileName, text: all.joined(separator: "\n"))
        guard (try? Node.parse(result, warnings: &notices))?.entries.count == earlier.count + lines.count else {
            throw Diagnostic.error(
                "lines cannot be added to this file as it is written", path: Redirect.fileName,
                help: "write each redirect on a line of its own, like '/old/page/: /new/page/'")
        }
        try Files.replace(path, with: Bytes(all.joined(separator: lineEnd).utf8))
        return lines.count
    }

    /// A link for YAML: decoded where that keeps its meaning, and quoted where it must be.
    private static func scalar(_ link: String) -> String {
        let decoded = link.percentDecoded
        let isSafe =
            decoded.cleanedName.printable.utf8.elementsEqual(decoded.utf8)
            && !decoded.unicodeScalars.contains { "%?#\n\u{2028}\u{2029}\u{FFFD}".unicodeScalars.contains($0) }
        let text = isSafe ? decoded : link
        if text.utf8.allSatisfy({ $0 >= 0x80 || $0.isAlphanumeric || "/-_.".utf8.contains($0) }) { return text }
        return "'" + text.pieces(separatedBy: "'", keepingEmpty: true).joined(separator: "''") + "'"
    }
}
