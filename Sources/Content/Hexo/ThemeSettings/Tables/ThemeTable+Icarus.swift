extension ThemeTable {
    /// Icarus 2 to 5. It has no default file: it writes a full one, with samples, for the owner to edit.
    static let icarus: ThemeTable = ThemeTable(
        typedList: "widgets",
        rules: [
            .init("layout", "", .constant("look", value: "sidebar")),
            .init("", "", .constant("title_separator", value: " - ")),
            .init("", "", .constant("accent", value: "#3273dc")),
            .init("", "", .constant("comments.pages", value: "true")),
            .init("menu", "navbar.menu", .links("menu")),
            .init("social links", "widgets.profile.social_links", .links("social")),
            .init("social links", "navbar.links", .links("social"), if: "!widgets.profile.social_links"),
            .init("avatar", "widgets.profile.avatar", .picture("avatar")),
            .init("Gravatar", "widgets.profile.gravatar", .lost("put the picture's address in theme_config.avatar")),
            .init("profile", "widgets.profile.author", .text("profile.name")),
            .init("profile", "widgets.profile.author_title", .text("profile.intro")),
            .init("profile", "widgets.profile.location", .text("profile.location")),
            .init("logo", "logo.light|logo", .picture("logo")),
            .init("favicon", "head.favicon|favicon", .picture("favicon")),
            .init("licence", "article.licenses", .licence),
            .init("date of update", "article.update_time", .flag("updated")),
            .init("zoom", "plugins.gallery", .flag("zoom")),
            .init("contents", "widgets.toc", .flag("toc")),
            .init("tips", "donates|donate", .links("tips.codes")),
            .init("friends", "widgets.links.links", .links("friends")),
            .init("", "widgets.links.links", .constant("friends_in_sidebar", value: "true")),
            .init("footer", "footer.copyright", .html("footer")),
            .init("Google Analytics", "plugins.google_analytics.tracking_id", .text("analytics.google")),
            .init("Baidu analytics", "plugins.baidu_analytics.tracking_id", .text("analytics.baidu")),
            .init("busuanzi counter", "plugins.busuanzi", .flag("analytics.busuanzi")),
            .init("search", "search", .builtInSearch),
            .init("math", "plugins.mathjax|plugins.katex", .builtInMath),
            .init("sidebar", "widgets", .builtInLists),
            .init("share buttons", "share.install_url", .needsTemplate),
            .init(
                "share buttons", "share.type", .needsTemplate,
                if: "share.type=sharejs|share.type=addtoany|share.type=bdshare"),
            .init("own meta tags", "head.meta", .lost("write them as HTML in theme_config.head")),
            .init("advertisements", "widgets.adsense.client_id", .needsScript),
            .init(
                "mail subscription", "widgets.subscribe_email.feedburner_id|widgets.followit.action_url",
                .lost("put the form's HTML in theme_config.footer")),
            .init(
                "other analytics",
                "plugins.hotjar.site_id|plugins.cnzz.id|plugins.statcounter.project|plugins.bing_webmaster.tracking_id|plugins.clarity",
                .needsScript),
            .init(
                "other comments", "comment.type", .needsSnippet,
                if: "comment.type=changyan|comment.type=isso|comment.type=facebook|comment.type=gitment"),
        ],
        comments: [
            .init(
                .disqus, "comment", if: "comment.type=disqus|comment.type=disqusjs&comment.shortname", key: .hexoPath),
            .init(.gitalk, "comment", if: "comment.type=gitalk", key: .hexoPath),
            .init(.utterances, "comment", if: "comment.type=utterances"),
            .init(.livere, "comment", if: "comment.type=livere", key: .browser),
            .init(.valine, "comment", if: "comment.type=valine", key: .browser),
            .init(.waline, "comment", if: "comment.type=waline", key: .browser),
            .init(.twikoo, "comment", if: "comment.type=twikoo", key: .browser),
            .init(.artalk, "comment", if: "comment.type=artalk", key: .browser),
            .init(.giscus, "comment", if: "comment.type=giscus"),
        ],
        placeholders: [
            "your name", "your title", "your location", "https://github.com/ppoffice",
            "https://github.com/ppoffice/hexo-theme-icarus", "https://facebook.com", "https://twitter.com",
            "https://dribbble.com", "https://hexo.io", "https://bulma.io",
        ],
        cosmetics: "version variant sidebar providers open_graph canonical_url meta rss")
}
