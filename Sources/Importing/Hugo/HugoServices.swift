import LenientCoding
import Support

/// The comments and analytics of a Hugo site. Only keys that the reader's browser was already sent are copied.
struct HugoServices {
    let config: HugoConfig

    /// For each service, apus's keys with the themes' spellings. The first is required.
    private static let commentKeys: KeyValuePairs<String, [String]> = [
        "giscus": ["repo", "repo_id", "category", "category_id", "mapping", "strict"],
        "utterances": ["repo", "issue_term", "label"], "waline": ["server|serverURL"], "twikoo": ["env_id", "region"],
        "valine": ["app_id", "app_key", "server|serverURLs", "placeholder"], "artalk": ["server", "site"],
        "gitalk": ["repo", "owner", "client_id", "client_secret", "admin"], "disqus": ["shortname"],
    ]

    var themeConfig: [(key: String, value: Setting?)] {
        // Threads may be keyed by the title in the browser's tab.
        let separator = config.usesTheme("loveit", "doit") ? " - " : config.usesTheme("papermod", "fixit") ? " | " : nil
        return [
            ("comments", comments), ("title_separator", comments == nil ? nil : separator.map(Setting.text)),
            ("analytics", analytics),
        ]
    }

    private var comments: Setting? {
        let settings = config.settings
        let group = settings.hugoValue("params.page.comment", "params.comment", "params.comments")
        guard group?.hugoFlag("enable", "enabled") != false else { return nil }
        let provider = group?.hugoText("provider")?.lowercased()
        for (service, keys) in Self.commentKeys where provider == nil || provider == service {
            guard let node = group?[service] ?? settings["params"]?[service], node.hugoFlag("enable") != false,
                node.hugoText(keys[0]) != nil
            else { continue }
            let defaults = config.usesTheme("stack") ? ["mapping": "title"] : [:]
            let options = keys.map { key in
                let value = Setting(node.hugoText(key) ?? defaults[key]) ?? Setting(node.hugoTexts(key))
                return (key: String(key.prefix { $0 != "|" }), value: value)
            }
            return .map([(service, .map(options))])
        }
        guard provider == nil || provider == "disqus" else { return nil }
        return Setting(fields: [
            "disqus": Setting(fields: [
                "shortname": Setting(settings.hugoText("services.disqus.shortname", "disqusShortname"))
            ])
        ])
    }

    private var analytics: Setting? {
        let settings = config.settings
        let group = settings.hugoValue("params.analytics").flatMap { $0.hugoFlag("enable") == false ? nil : $0 }
        let umami = Setting(group?.hugoText("umami.data_website_id", "umami.id", "umami.websiteId"))
        return Setting(fields: [
            "google": Setting(
                settings.hugoText("services.googleAnalytics.id", "googleAnalytics") ?? group?.hugoText("google.id")),
            "baidu": Setting(group?.hugoText("baidu.id") ?? settings.hugoText("params.baiduAnalytics")),
            "cloudflare": Setting(group?.hugoText("cloudflare.token")),
            "umami": umami == nil
                ? nil : Setting(fields: ["id": umami, "script": Setting(group?.hugoText("umami.src"))]),
            "busuanzi": settings.hugoFlag("params.busuanzi.enable", "params.busuanzi") == true ? Setting(true) : nil,
        ])
    }
}
