import Support

/// Serves a site from memory while its files are edited, for as long as it is kept.
package final class PreviewServer {
    private let origin: String
    private let site: LiveSite
    private let reload: LiveReload
    private let server: HTTPServer

    /// Loads the site and starts to answer. `polls` looks for changes instead of being told of them by the system.
    package init(
        _ source: PreviewSource, on listener: Listener, polls: Bool = false,
        report: @escaping @Sendable (PreviewEvent) -> Void
    ) throws(Diagnostic) {
        let (reporter, reload, hosts) = (Reporter(sendingTo: report), LiveReload(), listener.hostPolicy)
        let site = LiveSite(
            source, reporter: reporter, makeWatcher: { () throws(FileError) in polls ? nil : try makeSystemWatcher() },
            announce: reload.announce)
        let responder = Responder(reporter: reporter)
        server = try HTTPServer(on: listener) { request in
            var response =
                Self.refusal(of: request, hosts: hosts) ?? Self.ownResponse(to: request, reload: reload)
                ?? responder.respond(to: request, from: site.current())
            response.headers["Cache-Control"] = "no-store"
            return response
        }
        (origin, self.site, self.reload) = (listener.origin, site, reload)
    }

    deinit { reload.close() }

    /// The address of the site's home page.
    package var address: String { origin + (site.current().site?.root ?? "/") }

    /// Reloads open pages after each change, until `isCancelled`, which is asked a few times a second.
    package func followChanges(until isCancelled: () -> Bool) {
        while !isCancelled() { site.followChanges() }
    }

    private static func refusal(of request: Request, hosts: HostPolicy) -> Response? {
        guard request.headers["host"].map(hosts.allows) ?? true else {
            return Response(status: 403, text: "Open the preview by the address that 'apus serve' printed.")
        }
        guard request.method != "GET", request.method != "HEAD" else { return nil }
        var response = Response(status: 405, text: "A static site answers only GET and HEAD.")
        response.headers["Allow"] = "GET, HEAD"
        return response
    }

    private static func ownResponse(to request: Request, reload: LiveReload) -> Response? {
        switch request.path {
        case LiveReload.socketPath: reload.accept(request)
        case LiveReload.scriptPath:
            Response(headers: ["Content-Type": MediaType.script], body: .bytes(Bytes(LiveReload.script.utf8)))
        default: nil
        }
    }
}
