import Support

extension SiteFolder {
    /// Where sitemaps are written. The one for Baidu is registered there, so it stays even if no setting names it.
    package var sitemapPaths: [RelativePath] {
        let hasDefaultForBaidu =
            settings.sitemap.enable && settings.plugins.baiduSitemapPath == nil
            && packages.contains("hexo-generator-baidu-sitemap")
        return settings.sitemapPaths + (hasDefaultForBaidu ? [RelativePath(literal: "baidusitemap.xml")] : [])
    }
}
