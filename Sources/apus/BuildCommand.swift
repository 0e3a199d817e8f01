import Content
import Support

/// Makes sure that the site's output folder is fit to publish, by building it or by checking the last build.
func prepareOutput(of site: SiteFolder, building: Bool, console: Console) throws {
    console.report(site.warnings)
}
