import Support

/// What a pages service tells its users to point their domains at.
package enum PagesService {
    /// The addresses for a bare domain whose other names are aliases of `hostName`, where the service publishes some.
    static func addresses(behind hostName: String) -> [IPAddress] {
        guard hostName.hasSuffix(".github.io") else { return [] }
        let published = [
            "185.199.108.153", "185.199.109.153", "185.199.110.153", "185.199.111.153", "2606:50c0:8000::153",
            "2606:50c0:8001::153", "2606:50c0:8002::153", "2606:50c0:8003::153",
        ]
        return published.compactMap { IPAddress($0) }
    }

    /// Such as `ada.github.io` for `git@github.com:Ada/blog.git`. Nil for other services.
    package static func hostName(forRepository address: String) -> String? {
        let endings = ["github.com": "github.io", "gitlab.com": "gitlab.io"]
        let parts = address.lowercased().split { "/:@ ".contains($0) }.map(String.init)
        return zip(parts, parts.dropFirst()).lazy.compactMap { host, owner in
            endings[host].flatMap { try? DomainName.hostName("\(owner).\($0)") }
        }.first
    }
}
