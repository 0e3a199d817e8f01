import Support

/// Reads the posts and pages of a source tree, leaves out those that are not to be published, and places the rest.
struct DocumentLoader {
    let site: SiteFolder
    let includesDrafts: Bool
    /// Unix time.
    let now: Int
    private(set) var diagnostics: [Diagnostic] = []
    /// The posts and pages that were read and left out.
    private(set) var withheld: [SourceDocument] = []
    /// Where bundles were published as plain files, by their sources.
    private(set) var formerAddresses: [RelativePath: String] = [:]

    init(site: SiteFolder, includesDrafts: Bool, now: Int) {
        self.site = site
        self.includesDrafts = includesDrafts
        self.now = now
    }

    /// The posts come newest first.
    mutating func load(_ tree: SourceTree, cache: DocumentCache) -> (posts: [Document], pages: [Document]) {
        let results = cache.documents(tree.posts + tree.pages, of: site)
        let protection = PasswordProtection(lockedTags: site.settings.plugins.lockedTags)
        var dating = PostDating(site: site)
        var dated: [DatedPost] = []
        for (entry, result) in zip(tree.posts, results) {
            guard let source = publishable(result, protection: protection) else { continue }
            let isBundle = tree.bundle(of: source) != nil
            dated.append(
                dating.date(source, isBundle: isBundle, modified: entry.stamp.modified, warnings: &diagnostics))
        }
        let sources = results.dropFirst(tree.posts.count).compactMap { publishable($0, protection: protection) }
        let posts = newestFirst(due(dated))
        let mainPermalinks = (posts.map(\.source) + sources).lazy.filter { $0.name.edition == 0 }
        let placing = LanguagePlacing(
            languages: site.languages, taken: Set(mainPermalinks.compactMap { $0.matter.permalink?.value }))
        var pages: [Document] = []
        for source in sources {
            let address = placing.address(Document.address(ofPage: source), of: source)
            do { pages.append(try Document(page: source, address: address, site: site)) } catch {
                diagnostics.append(error)
            }
        }
        return (place(posts, by: placing), pages)
    }

    private mutating func publishable(_ result: Result<SourceDocument, Diagnostics>, protection: PasswordProtection)
        -> SourceDocument?
    {
        switch result {
        case .failure(let problems):
            diagnostics += problems.all
            return nil
        case .success(let source):
            guard includesDrafts || !source.isUnpublished else {
                withheld.append(source)
                return nil
            }
            diagnostics += source.warnings
            guard let refusal = protection.refusal(of: source) else { return source }
            diagnostics.append(refusal)
            withheld.append(source)
            return nil
        }
    }

    /// Leaves out the posts that must wait for their dates, and says what becomes of each that is dated ahead.
    private mutating func due(_ posts: [DatedPost]) -> [DatedPost] {
        var kept: [DatedPost] = []
        for post in posts {
            let isAhead = !post.isDraft && !post.isDue(at: now, in: site.settings.timezone)
            if isAhead { diagnostics.append(notice(ofFuture: post)) }
            if !isAhead || site.settings.future || includesDrafts {
                kept.append(post)
            } else {
                withheld.append(post.source)
            }
        }
        return kept
    }

    private func notice(ofFuture post: DatedPost) -> Diagnostic {
        let file = site.layout.settingsFile
        let (fate, help): (String, String) =
            if site.settings.future {
                ("is published now", "correct the date, or set 'future: false' in \(file) to hold it back until then")
            } else if includesDrafts {
                ("is shown only along with drafts", "build again after that time, or set 'future: true' in \(file)")
            } else {
                ("is held back", "build again after that time, or set 'future: true' in \(file) to publish it now")
            }
        return .notice(
            "this post is dated in the future, and \(fate)", at: post.source.location(of: "date"), help: help)
    }

    private func newestFirst(_ posts: [DatedPost]) -> [DatedPost] {
        let seconds = posts.map(\.date.seconds)
        let order = posts.indices.sorted { a, b in
            seconds[a] == seconds[b] ? posts[a].source.path < posts[b].source.path : seconds[a] > seconds[b]
        }
        return order.map { posts[$0] }
    }

    private mutating func place(_ posts: [DatedPost], by placing: LanguagePlacing) -> [Document] {
        var addresses = [String](repeating: "", count: posts.count)
        for (edition, language) in site.languages.enumerated() {
            let members = posts.indices.filter { posts[$0].source.name.edition == edition }
            let code = site.languages.count > 1 ? language.prefix.removing(suffix: "/") ?? language.code : nil
            let own = Permalinks.addresses(
                of: members.map { posts[$0] }, settings: site.settings, language: code, warnings: &diagnostics)
            for (index, (address, former)) in zip(members, own) {
                addresses[index] = placing.address(address, of: posts[index].source)
                formerAddresses[posts[index].source.path] = former
            }
        }
        let results = Parallel.map(posts.count) { [site, addresses] index in
            Result { () throws(Diagnostic) in try Document(post: posts[index], address: addresses[index], site: site) }
        }
        var placed: [Document] = []
        for result in results {
            do { placed.append(try result.get()) } catch { diagnostics.append(error) }
        }
        return placed
    }
}

/// Puts addresses in the folders of their languages.
private struct LanguagePlacing {
    let languages: [SiteLanguage]
    /// The permalinks of the main language. A translation that was copied from such a post still has one.
    let taken: Set<String>

    func address(_ address: String, of source: SourceDocument) -> String {
        guard source.name.edition > 0, source.matter.permalink.map({ taken.contains($0.value) }) ?? true else {
            return address
        }
        let prefix = languages[source.name.edition].prefix
        let below = String(address.drop { $0 == "/" })
        return below.hasPrefix(prefix) ? below : prefix + below
    }
}
