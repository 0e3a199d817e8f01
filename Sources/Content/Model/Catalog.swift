import LenientCoding
import Support

/// Everything that a site publishes from its source folder, read, dated and given an address.
///
/// A file that cannot be read is left out and reported, so that one run finds every problem.
package final class Catalog: Sendable {
    package let documents: Documents
    /// The posts and pages that are private, locked or not yet due. Nothing of them may be published.
    package let withheld: [SourceDocument]
    /// The site has one language so far.
    package let edition: Edition
    package let files: [StaticFile]
    /// The files of `_data`, by their paths there without the extension.
    package let data: [Node.Entry]
    package let redirects: [Redirect]
    /// The documents that are published as redirects. Lists still show them.
    package let forwarded: [DocumentID: Redirect]
    package let diagnostics: [Diagnostic]

    /// `now` is Unix time, which decides whether a post lies in the future.
    package init(
        _ tree: SourceTree, of site: SiteFolder, includesDrafts: Bool, now: Int, cache: DocumentCache = DocumentCache()
    ) {
        var loader = DocumentLoader(site: site, includesDrafts: includesDrafts, now: now)
        let loaded = loader.load(tree, cache: cache)
        var diagnostics = tree.diagnostics + loader.diagnostics
        documents = Documents(all: loaded.posts + loaded.pages)
        withheld = loader.withheld
        edition = Edition(
            language: site.settings.mainLanguage, members: documents.ids, among: documents, settings: site.settings)
        files = StaticFile.all(in: tree, posts: loaded.posts, settings: site.settings)
        redirects = Redirect.all(of: site, documents: documents.all, diagnostics: &diagnostics)
        forwarded = Redirect.replacing(documents, of: site, warnings: &diagnostics)
        data = DataFiles.read(tree.data, of: site, diagnostics: &diagnostics)
        self.diagnostics = diagnostics
    }

    package subscript(id: DocumentID) -> Document { documents[id] }
}
