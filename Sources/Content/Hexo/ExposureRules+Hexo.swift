import Support

extension ExposureRules {
    /// Generators of the home page that order it by `top`.
    private static let pinningPackages: [String] = ["hexo-generator-index-pin-top", "hexo-generator-topindex"]
    /// Themes that mark a post with `top` as pinned. Their owners often patched the generator, which leaves no trace.
    private static let pinningThemes: Set<ThemeFamily> = [.butterfly, .icarus, .yilia]

    /// The keys by which the site's plugins and its old theme hid and pinned posts.
    init(settings: Settings, packages: InstalledPackages) {
        self.init()
        let installed = packages.contains("hexo-hide-posts") ? HidePostsSettings() : nil
        if let rule = (settings.plugins.hiddenPosts ?? installed)?.rule { hiding.append(rule) }
        if packages.contains("hexo-sage-posts") { hiding.append(Hiding(key: "sage")) }

        let theme = settings.conventions.expectsJavaScriptTheme ? ThemeFamily(themeName: settings.themeName) : .other
        if theme == .fluid { hiding += [Hiding(key: "hide"), Hiding(key: "archive", listings: .home)] }
        let pinsByTop = Self.pinningPackages.contains(where: packages.contains) || Self.pinningThemes.contains(theme)
        if pinsByTop { pinningKey = "top" }
    }
}
