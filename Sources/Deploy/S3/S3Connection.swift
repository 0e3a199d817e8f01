import CCurl
import Support

/// One connection to an S3 service, whose requests libcurl signs. Used by one thread at a time.
final class S3Connection {
    struct Request {
        var method: String
        var key: String
        var query: [String: String] = [:]
        var headers: [String] = []
        var upload: (file: LocalFile, size: Int)?
        /// Takes the body of a successful reply.
        var download: LocalFile?
    }

    struct Reply {
        var status = 0
        /// By lowercase name.
        var headers: [String: String] = [:]
        var body = Bytes()
    }

    /// What libcurl's callbacks work on.
    private final class Transfer {
        static let longestReply = 16 << 20
        let request: Request
        let watcher: BatchWatcher
        var reply = Reply()
        private var (sent, received) = (0, 0)
        private(set) var lastProgress = ContinuousClock.now
        private var moved: curl_off_t = 0
        let timeout: Duration

        init(_ request: Request, watcher: BatchWatcher, timeout: Duration) {
            (self.request, self.watcher, self.timeout) = (request, watcher, timeout)
        }

        static func of(_ context: UnsafeMutableRawPointer?) -> Transfer? {
            context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
        }

        func read(into buffer: UnsafeMutableRawBufferPointer) -> Int? {
            guard let file = request.upload?.file else { return 0 }
            guard let count = file.read(into: buffer) else { return nil }
            sent += count
            watcher.sent(0, sent)
            return count
        }

        func write(_ bytes: UnsafeRawBufferPointer) -> Bool {
            defer { received += bytes.count }
            if let file = request.download, reply.status == 200 { return file.write(bytes, at: received) }
            reply.body += bytes
            return reply.body.count <= Self.longestReply
        }

        func note(header line: String) {
            if line.hasPrefix("HTTP/") {
                reply = Reply(status: line.pieces(separatedBy: " ").dropFirst().first.flatMap { Int($0) } ?? 0)
            } else if let colon = line.firstIndex(of: ":") {
                reply.headers[line[..<colon].lowercased()] = String(line[colon...].dropFirst()).trimmed
            }
        }

        func shouldContinue(afterMoving total: curl_off_t) -> Bool {
            if total != moved { (moved, lastProgress) = (total, .now) }
            return !watcher.isCancelled() && ContinuousClock.now - lastProgress < timeout
        }
    }

    private static let isReady = apus_curl_global_init() == CURLE_OK
    private let settings: S3Settings
    private let handle: UnsafeMutableRawPointer

    init(_ settings: S3Settings) throws(RemoteError) {
        guard Self.isReady, let handle = curl_easy_init() else { throw .fatal("libcurl cannot start") }
        (self.settings, self.handle) = (settings, handle)
    }

    deinit { curl_easy_cleanup(handle) }

    /// Gives the reply, whatever its status. A network failure is `.disconnected`.
    func send(_ request: Request, watcher: BatchWatcher) throws(RemoteError) -> Reply {
        let transfer = Transfer(request, watcher: watcher, timeout: .seconds(settings.timeoutSeconds))
        // libcurl cannot hash a streamed body, and 7.88 does not add this header, which S3 requires.
        let signing =
            ["x-amz-content-sha256: UNSIGNED-PAYLOAD"]
            + (settings.sessionToken.map { ["x-amz-security-token: \($0)"] } ?? [])
        var headers: UnsafeMutablePointer<curl_slist>?
        for header in request.headers + signing { headers = curl_slist_append(headers, header) }
        defer {
            curl_easy_reset(handle)
            curl_slist_free_all(headers)
        }
        try configure(for: request)
        _ = apus_curl_set_pointer(handle, CURLOPT_HTTPHEADER, headers)
        installCallbacks(for: transfer)
        let code = withExtendedLifetime(transfer) { curl_easy_perform(handle) }
        if let failure = request.upload?.file.failure ?? request.download?.failure { throw failure }
        if code == CURLE_OK { return transfer.reply }
        if watcher.isCancelled() { throw .cancelled }
        let host = settings.endpoint.authority
        switch code {
        case CURLE_ABORTED_BY_CALLBACK, CURLE_OPERATION_TIMEDOUT:
            throw .disconnected("\(host) did not answer for \(settings.timeoutSeconds) seconds")
        case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE:
            throw .fatal("the certificate of \(host) is not trusted", help: "for a private one, set 'ca_file'")
        default: throw .disconnected("\(host): \(String(cString: curl_easy_strerror(code)))")
        }
    }

    private func configure(for request: Request) throws(RemoteError) {
        let texts: [(CURLoption, String?)] = [
            (CURLOPT_URL, settings.url(key: request.key, query: request.query)),
            (CURLOPT_AWS_SIGV4, "aws:amz:\(settings.region):s3"), (CURLOPT_USERNAME, settings.accessKey),
            (CURLOPT_PASSWORD, settings.secretKey), (CURLOPT_CAINFO, settings.caFile),
            (CURLOPT_CUSTOMREQUEST, request.method == "DELETE" ? request.method : nil),
        ]
        for case (let option, let text?) in texts where apus_curl_set_string(handle, option, text) != CURLE_OK {
            throw .fatal("this libcurl cannot sign S3 requests", help: "install libcurl 7.88 or later")
        }
        var numbers = [
            (CURLOPT_NOSIGNAL, 1), (CURLOPT_NOPROGRESS, 0), (CURLOPT_PATH_AS_IS, 1),
            (CURLOPT_CONNECTTIMEOUT, settings.timeoutSeconds), (CURLOPT_HTTP_VERSION, Int(CURL_HTTP_VERSION_1_1)),
        ]
        if request.method == "HEAD" { numbers.append((CURLOPT_NOBODY, 1)) }
        if request.method == "PUT" {
            numbers += [(CURLOPT_UPLOAD, 1), (CURLOPT_INFILESIZE_LARGE, request.upload?.size ?? 0)]
        }
        for (option, number) in numbers { _ = apus_curl_set_long(handle, option, number) }
    }

    private func installCallbacks(for transfer: Transfer) {
        for option in [CURLOPT_READDATA, CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA] {
            _ = apus_curl_set_pointer(handle, option, Unmanaged.passUnretained(transfer).toOpaque())
        }
        _ = apus_curl_set_stream(handle, CURLOPT_READFUNCTION) { bytes, size, count, context in
            let buffer = UnsafeMutableRawBufferPointer(start: bytes, count: size * count)
            return Transfer.of(context)?.read(into: buffer) ?? Int(CURL_READFUNC_ABORT)
        }
        _ = apus_curl_set_stream(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
            Transfer.of(context)?.write(UnsafeRawBufferPointer(start: bytes, count: count)) == true ? count : 0
        }
        _ = apus_curl_set_stream(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
            let line = UnsafeRawBufferPointer(start: bytes, count: count).prefix { $0 != 13 && $0 != 10 }
            Transfer.of(context)?.note(header: String(decoding: line, as: UTF8.self))
            return count
        }
        _ = apus_curl_set_progress(handle) { context, _, received, _, sent in
            Transfer.of(context)?.shouldContinue(afterMoving: received + sent) == true ? 0 : 1
        }
    }
}
