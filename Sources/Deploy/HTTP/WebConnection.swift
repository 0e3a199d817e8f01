import CCurl
import Support

/// One kept connection to a web server, whatever name a request carries. Used by one thread.
final class WebConnection {
    struct Reply: Sendable {
        var status = 0
        var location: String?
        var size = 0
        /// Nil if the body was cut off for being too long.
        var hash: ContentHash?
        /// The first bytes of the body.
        var start: Bytes = []
    }

    struct Failure: Error, Sendable {
        var isAboutCertificate: Bool
        var message: String
    }

    private static let isReady = apus_curl_global_init() == CURLE_OK
    private let handle: UnsafeMutableRawPointer
    private let route: UnsafeMutablePointer<curl_slist>
    private var (reply, sizeLimit) = (Reply(), 0)
    private var hasher = ContentHasher()

    init?(to server: WebServer) {
        let route = "::\(server.bracketedHost):\(server.port.map(String.init) ?? "")"
        guard Self.isReady, let route = curl_slist_append(nil, route) else { return nil }
        guard let handle = curl_easy_init() else {
            curl_slist_free_all(route)
            return nil
        }
        (self.handle, self.route) = (handle, route)
        let numbers = [
            (CURLOPT_NOSIGNAL, 1), (CURLOPT_CONNECTTIMEOUT, server.timeoutSeconds), (CURLOPT_LOW_SPEED_LIMIT, 100),
            (CURLOPT_LOW_SPEED_TIME, server.timeoutSeconds),
        ]
        // An empty proxy overrides the environment's, which would look the name up itself and reach the old host.
        let texts = [(CURLOPT_PROXY, ""), (CURLOPT_USERAGENT, "apus"), (CURLOPT_CAINFO, server.caFile)]
        var results = numbers.map { apus_curl_set_long(handle, $0, $1) }
        for case (let option, let text?) in texts { results.append(apus_curl_set_string(handle, option, text)) }
        results.append(apus_curl_set_pointer(handle, CURLOPT_CONNECT_TO, route))
        guard (results + installCallbacks()).allSatisfy({ $0 == CURLE_OK }) else { return nil }
    }

    deinit {
        curl_easy_cleanup(handle)
        curl_slist_free_all(route)
    }

    /// Follows no redirect, and stops reading after `sizeLimit` bytes.
    func get(_ url: String, sizeLimit: Int) throws(Failure) -> Reply {
        (reply, self.sizeLimit) = (Reply(), sizeLimit)
        hasher = ContentHasher()
        var code = apus_curl_set_string(handle, CURLOPT_URL, url)
        var text = [CChar](repeating: 0, count: Int(CURL_ERROR_SIZE))
        text.withUnsafeMutableBytes { buffer in
            _ = apus_curl_set_pointer(handle, CURLOPT_ERRORBUFFER, buffer.baseAddress)
            if code == CURLE_OK { code = curl_easy_perform(handle) }
            _ = apus_curl_set_pointer(handle, CURLOPT_ERRORBUFFER, nil)
        }
        guard code == CURLE_OK || reply.size > sizeLimit else {
            let detail = String(utf8: text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) })
            throw Failure(
                isAboutCertificate: code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CONNECT_ERROR,
                message: detail.nonEmpty ?? String(cString: curl_easy_strerror(code)))
        }
        reply.hash = code == CURLE_OK ? hasher.hash : nil
        return reply
    }

    private func take(header line: String) {
        if line.hasPrefix("HTTP/") {
            reply = Reply(status: line.pieces(separatedBy: " ").dropFirst().first.flatMap { Int($0) } ?? 0)
        } else if line.lowercased().hasPrefix("location:") {
            reply.location = String(line.dropFirst("location:".count)).trimmed
        }
    }

    private func take(body bytes: ByteSpan) -> Bool {
        hasher.update(bytes)
        reply.start += bytes.prefix(4096 - reply.start.count)
        reply.size += bytes.count
        return reply.size <= sizeLimit
    }

    private static func owner(_ context: UnsafeMutableRawPointer?) -> WebConnection? {
        context.map { Unmanaged<WebConnection>.fromOpaque($0).takeUnretainedValue() }
    }

    private func installCallbacks() -> [CURLcode] {
        let context = Unmanaged.passUnretained(self).toOpaque()
        let header = apus_curl_set_stream(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
            let line = String(utf8: UnsafeRawBufferPointer(start: bytes, count: count))
            WebConnection.owner(context)?.take(header: line.trimmed)
            return count
        }
        let body = apus_curl_set_stream(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
            let span = UnsafeRawBufferPointer(start: bytes, count: count).assumingMemoryBound(to: UInt8.self)
            return WebConnection.owner(context)?.take(body: span) == true ? count : 0
        }
        return [header, body]
            + [CURLOPT_HEADERDATA, CURLOPT_WRITEDATA].map { apus_curl_set_pointer(handle, $0, context) }
    }
}
