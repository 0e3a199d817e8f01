import Support

/// An `http` or `https` address in parts, or one that starts at the top of a host.
struct WebAddress {
    /// In lower case and without `www.`; empty if the address names none.
    let host: String
    let path: URLPath
    let query: String
    /// With its `#`.
    let fragment: String

    init?(_ text: String) {
        let (front, suffix) = URLPath.split(text)
        if let start = ["https://", "http://", "//"].first(where: front.lowercased().hasPrefix) {
            let rest = front.dropFirst(start.count)
            let name = rest.prefix { $0 != "/" }.lowercased()
            host = name.removing(prefix: "www.") ?? name
            path = URLPath(encoded: String(rest.drop { $0 != "/" }).nonEmpty ?? "/")
        } else if front.hasPrefix("/") {
            host = ""
            path = URLPath(encoded: front)
        } else {
            return nil
        }
        query = String(suffix.prefix { $0 != "#" }.dropFirst())
        fragment = String(suffix.drop { $0 != "#" })
    }

    func parameter(_ name: String) -> String? {
        query.pieces(separatedBy: "&").compactMap { $0.removing(prefix: name + "=") }.first
    }
}
