import Support

/// The machine that gets the requests, wherever DNS points the site's name.
package struct WebServer: Sendable, CustomStringConvertible {
    let host: String
    /// Nil for the port of the address that is asked for.
    let port: Int?
    let timeoutSeconds: Int
    let connections: Int
    /// Certificates to trust.
    package var caFile: String?

    /// `host` is an ASCII name or an IP address.
    package init(host: String, port: Int?, target: DeployTarget) {
        self.host = host
        self.port = port
        timeoutSeconds = target.options.timeoutSeconds ?? 30
        connections = min(target.options.connections ?? 6, 6)
    }

    var bracketedHost: String { host.contains(":") ? "[\(host)]" : host }
    package var description: String { bracketedHost + (port.map { ":\($0)" } ?? "") }
}
