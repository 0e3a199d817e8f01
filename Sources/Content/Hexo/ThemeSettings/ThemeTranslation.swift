import LenientCoding
import Support

/// A JavaScript theme's settings in apus's own words.
package struct ThemeTranslation: Sendable {
    /// What the old theme's settings mean, to be laid over the built-in theme's defaults.
    package let translated: Node
    /// What is left of `theme_config` without the keys that were the old theme's. It is laid over `translated`.
    package let ownSettings: Node?
    package let diagnostics: [Diagnostic]

    package init(of theme: JavaScriptTheme, in site: SiteFolder) {
        translated = Node(builtIn: "")
        ownSettings = site.settings.themeConfig
        diagnostics = [
            .notice(
                "'\(theme.name)' is a JavaScript theme, which apus cannot run; the built-in theme is used",
                path: site.layout.settingsFile)
        ]
    }
}
