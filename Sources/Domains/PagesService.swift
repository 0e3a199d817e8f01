import Support

/// What a pages service tells its users to point their domains at.
package enum PagesService {
    /// Such as `ada.github.io` for `git@github.com:Ada/blog.git`. Nil for other services.
    package static func hostName(forRepository address: String) -> String? {
        let endings = ["github.com": "github.io", "gitlab.com": "gitlab.io"]
        let parts = address.lowercased().split { "/:@ ".contains($0) }.map(String.init)
        return zip(parts, parts.dropFirst()).lazy.compactMap { host, owner in
            endings[host].flatMap { try? DomainName.hostName("\(owner).\($0)") }
        }.first
    }
}
