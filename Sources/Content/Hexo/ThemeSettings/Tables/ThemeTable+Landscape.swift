extension ThemeTable {
    /// Landscape, which Hexo starts a blog with.
    static let landscape: ThemeTable = ThemeTable(
        defaults: "sidebar: right",
        siteKeys: "disqus_shortname",
        rules: [
            .init("layout", "", .constant("look", value: "sidebar"), if: "sidebar&!sidebar=bottom"),
            .init("layout", "", .constant("look", value: "column")),
            .init("", "", .constant("title_separator", value: " | ")),
            .init("", "", .constant("comments.pages", value: "true")),
            .init("menu", "menu", .links("menu")),
            .init("social links", "links", .links("social")),
            .init("favicon", "favicon", .picture("favicon")),
            .init("banner", "banner", .picture("banner")),
            .init("zoom", "fancybox", .flag("zoom")),
            .init("Google Analytics", "google_analytics", .text("analytics.google")),
            .init("sidebar", "widgets", .builtInLists),
            .init("subtitle", "subtitle", .siteSubtitle),
            .init("copyright line", "copyright", .lost("it is Pug; write it as HTML in theme_config.footer")),
            .init("other analytics", "gauges_analytics", .needsScript),
        ],
        comments: [
            .init(.disqus, "disqus_shortname", key: .hexoPath),
            .init(.valine, "valine", if: "valine.enable", key: .browser),
        ],
        placeholders: ["just go go"],
        cosmetics:
            "rss excerpt_link archive_type show_count recent_posts_limits twitter google_plus fb_admins fb_app_id")
}
