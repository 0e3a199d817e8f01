/// The titles that pages such as `tags/tea/_index.md` give to tags and categories.
struct HugoTermTitles {
    private var titles: [String: String] = [:]

    /// A title that two terms share would make them one, so it is not used.
    init(in pages: [HugoPage]) {
        let terms = pages.filter {
            $0.kind == .list && $0.path.count == 2 && ["tags", "categories"].contains($0.section)
        }
        for namesakes in Dictionary(grouping: terms, by: { [$0.section, $0.title?.lowercased()] }).values {
            guard Set(namesakes.map(\.key)).count == 1 else { continue }
            for page in namesakes { titles["\(page.language)/\(page.key)"] = page.title }
        }
    }

    func title(of term: String, in taxonomy: String, language: Int) -> String? {
        titles["\(language)/\(HugoPage.key(for: [taxonomy, term]))"]
    }
}
