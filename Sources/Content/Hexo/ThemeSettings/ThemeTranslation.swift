import LenientCoding
import Support

/// A JavaScript theme's settings in apus's own words.
package struct ThemeTranslation: Sendable {
    /// What the old theme's settings mean, to be laid over the built-in theme's defaults.
    package let translated: Node
    /// What is left of `theme_config` without the keys that were the old theme's. It is laid over `translated`.
    package let ownSettings: Node?
    package let diagnostics: [Diagnostic]
    let themeName: String
    /// What became of each feature that was switched on.
    let findings: [HexoFinding]

    package init(of theme: JavaScriptTheme, in site: SiteFolder) {
        let table = theme.family.table
        let old = OldSettings(of: theme, table: table, in: site)
        var translator = Translator(old: old, table: table, files: ThemeSources(theme: theme, site: site))
        translator.translate()
        translated = translator.result
        ownSettings = old.own
        diagnostics = old.warnings
        themeName = theme.name
        findings = translator.findings
    }
}
