import Content
import Markdown

/// All that rendering a body may use. No body can reach another through it.
final class BodyContext: Sendable {
    let folder: SiteFolder
    let links: LinkResolver
    let pictures: Pictures
    let theme: Theme
    let markdown: MarkdownOptions
    let numbersCodeLines: Bool

    init(folder: SiteFolder, pictures: Pictures, theme: Theme) {
        self.folder = folder
        self.pictures = pictures
        self.theme = theme
        links = pictures.links
        markdown = folder.settings.markdownOptions
        numbersCodeLines = folder.settings.numbersCodeLines
    }
}
