import LenientCoding
import Support

/// One way of sorting posts into named lists, such as by tags.
package struct TaxonomyDefinition: Sendable {
    /// Such as `tags`. It names the overview's template, and the terms in templates.
    package let key: String
    /// Such as `tag`. It names the template of one term's list.
    package let termKind: String
    package let folder: FolderPath
    let lists: Settings.Lists
    /// What a post must be listed in to count among a term's posts.
    let listing: Listings
    /// Slugs that the settings give to names.
    let slugMap: Node?
    let letterCase: LetterCase
    /// A post's terms, each as a chain of names from parent to child.
    let chains: @Sendable (SourceDocument) -> [[String]]

    static func all(in settings: Settings) -> [TaxonomyDefinition] { [tags(settings), categories(settings)] }

    static func tags(_ settings: Settings) -> TaxonomyDefinition {
        TaxonomyDefinition(
            key: "tags", termKind: "tag", folder: settings.tagDir, lists: settings.tagGenerator, listing: .tags,
            slugMap: settings.tagMap, letterCase: settings.filenameCase
        ) { source in source.matter.tags.compactMap(\.cleanedName.nonEmpty).map { [$0] } }
    }

    static func categories(_ settings: Settings) -> TaxonomyDefinition {
        TaxonomyDefinition(
            key: "categories", termKind: "category", folder: settings.categoryDir, lists: settings.categoryGenerator,
            listing: .categories,
            slugMap: settings.categoryMap, letterCase: settings.filenameCase
        ) { source in source.matter.categories?.chains ?? [] }
    }
}
