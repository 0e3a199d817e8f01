import Content
import Support
import Templates

/// A site as it can be shown: its catalog and routes, with bodies that are rendered when first needed. It is frozen,
/// so any thread may use it.
package final class SiteView: Sendable {
    package let folder: SiteFolder
    package let catalog: Catalog
    package let routes: RouteTable
    package let bodies: Bodies
    package let appearance: Appearance
    let context: BodyContext
    let connections: Connections = Connections()
    private let lazyLandmarks: Lazy<Landmarks> = Lazy()

    /// `copies` is nil if pictures are not resized.
    package init(
        folder: SiteFolder, catalog: Catalog, routes: RouteTable, theme: Theme, copies: SmallerCopies?,
        imageHeaders: ImageHeaderCache, isPreview: Bool
    ) {
        self.folder = folder
        self.catalog = catalog
        self.routes = routes
        let links = LinkResolver(catalog: catalog, routes: routes, of: folder)
        let pictures = Pictures(links: links, headers: imageHeaders, copies: copies)
        context = BodyContext(folder: folder, pictures: pictures, theme: theme)
        bodies = Bodies(of: catalog.documents, context: context)
        appearance = Appearance(in: context, edition: catalog.edition, isPreview: isPreview)
    }

    package var edition: Edition { catalog.edition }

    /// The files that are published only because a post, a page or a theme setting uses them.
    package var demandedFiles: Set<RelativePath> { bodies.demandedFiles.union(appearance.demandedFiles) }

    package func demands(_ path: RelativePath) -> Bool {
        appearance.demandedFiles.contains(path) || bodies.demands(path)
    }

    var landmarks: Landmarks { lazyLandmarks.value { Landmarks(of: edition, routes: routes, folder: folder) } }
}
