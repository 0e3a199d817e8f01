import CCurl

/// One libcurl easy handle, which keeps its connection between requests. Used by one thread.
final class CurlHandle {
    /// The two ends of one request.
    struct Streams {
        /// Fills the buffer with the next bytes to upload and gives their count; nil aborts.
        var read: (UnsafeMutableRawBufferPointer) -> Int? = { _ in 0 }
        /// Takes downloaded bytes; false aborts.
        var write: (UnsafeRawBufferPointer) -> Bool = { _ in true }
        /// Takes one line of the server's replies; false aborts.
        var header: (String) -> Bool = { _ in true }
        /// Asked at least once a second; false aborts.
        var shouldContinue: () -> Bool = { true }
    }

    struct Failure {
        var code: CURLcode
        var message: String
    }

    private static let isReady = apus_curl_global_init() == CURLE_OK
    private let handle: UnsafeMutableRawPointer
    private let errorText: UnsafeMutablePointer<CChar>
    private var streams = Streams()

    init?() {
        guard Self.isReady, let handle = curl_easy_init() else { return nil }
        self.handle = handle
        errorText = .allocate(capacity: Int(CURL_ERROR_SIZE))
        errorText.initialize(repeating: 0, count: Int(CURL_ERROR_SIZE))
        _ = apus_curl_set_pointer(handle, CURLOPT_ERRORBUFFER, errorText)
        set(CURLOPT_NOSIGNAL, 1)
        set(CURLOPT_NOPROGRESS, 0)
        installCallbacks()
    }

    deinit {
        // Cleaning up says goodbye to the server, and must not call back into an object that is going away.
        set(CURLOPT_NOPROGRESS, 1)
        _ = apus_curl_set_stream(handle, CURLOPT_HEADERFUNCTION) { _, _, count, _ in count }
        curl_easy_cleanup(handle)
        errorText.deallocate()
    }

    /// The folder that an FTP login starts in.
    var entryPath: String? { apus_curl_ftp_entry_path(handle).map { String(cString: $0) } }

    /// False if this libcurl does not have the option.
    @discardableResult
    func set(_ option: CURLoption, _ value: Int) -> Bool { apus_curl_set_long(handle, option, value) == CURLE_OK }

    @discardableResult
    func set(_ option: CURLoption, _ value: String) -> Bool { apus_curl_set_string(handle, option, value) == CURLE_OK }

    /// Sends the FTP `commands`, then makes the request that the options describe.
    func perform(commands: [String], streams: Streams) -> Failure? {
        var list: UnsafeMutablePointer<curl_slist>?
        for command in commands { list = curl_slist_append(list, command) }
        _ = apus_curl_set_pointer(handle, CURLOPT_QUOTE, list)
        self.streams = streams
        defer {
            self.streams = Streams()
            _ = apus_curl_set_pointer(handle, CURLOPT_QUOTE, nil)
            curl_slist_free_all(list)
        }
        let code = curl_easy_perform(handle)
        if code == CURLE_OK { return nil }
        let message = errorText.pointee == 0 ? String(cString: curl_easy_strerror(code)) : String(cString: errorText)
        return Failure(code: code, message: message)
    }

    private static func streams(of context: UnsafeMutableRawPointer?) -> Streams {
        context.map { Unmanaged<CurlHandle>.fromOpaque($0).takeUnretainedValue().streams } ?? Streams()
    }

    private func installCallbacks() {
        for option in [CURLOPT_READDATA, CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA] {
            _ = apus_curl_set_pointer(handle, option, Unmanaged.passUnretained(self).toOpaque())
        }
        _ = apus_curl_set_stream(handle, CURLOPT_READFUNCTION) { bytes, size, count, context in
            let buffer = UnsafeMutableRawBufferPointer(start: bytes, count: size * count)
            return CurlHandle.streams(of: context).read(buffer) ?? Int(CURL_READFUNC_ABORT)
        }
        _ = apus_curl_set_stream(handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
            CurlHandle.streams(of: context).write(UnsafeRawBufferPointer(start: bytes, count: count)) ? count : 0
        }
        _ = apus_curl_set_stream(handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
            let line = UnsafeRawBufferPointer(start: bytes, count: count).prefix { $0 != 13 && $0 != 10 }
            return CurlHandle.streams(of: context).header(String(decoding: line, as: UTF8.self)) ? count : 0
        }
        _ = apus_curl_set_progress(handle) { context, _, _, _, _ in
            CurlHandle.streams(of: context).shouldContinue() ? 0 : 1
        }
    }
}
