/// The names that hosts give to the folder that their web server shows.
enum WebFolder {
    private static let usualNames: [String] = ["public_html", "htdocs", "httpdocs", "www", "wwwroot", "html", "web"]

    /// Those of `names` that are usual for it, the likeliest first.
    static func likely(among names: [String]) -> [String] {
        usualNames.flatMap { usual in names.filter { $0.lowercased() == usual } }
    }
}
