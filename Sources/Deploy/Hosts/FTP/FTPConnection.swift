import CCurl
import Foundation
import Support

/// One logged-in FTP control connection. After any error but `.refused` it is thrown away.
final class FTPConnection {
    private enum Request {
        case commands([String])
        case list(String, namesOnly: Bool)
        case download(String)
        case upload(String)
    }

    private let settings: FTPSettings
    private let curl: CurlHandle
    private let brokenUploads: BrokenUploads
    private var root = ""
    private var isLoggedIn = false
    /// Listings switch to text mode, in which servers refuse or miscount `SIZE`.
    private var isBinary = false
    /// Whether we have changed folder since libcurl did, which skips the change when it lists a folder again.
    private var hasWandered = false
    private var lastFailure = CURLE_OK
    private var isCancelled: () -> Bool

    /// Logs in. An unreachable host is `.fatal` unless it `wasReachable`, so that a typing mistake fails at once.
    init(
        _ settings: FTPSettings, wasReachable: Bool, brokenUploads: BrokenUploads, isCancelled: @escaping () -> Bool
    ) throws(RemoteError) {
        guard let curl = CurlHandle() else { throw .fatal("libcurl could not be started") }
        self.settings = settings
        self.curl = curl
        self.brokenUploads = brokenUploads
        self.isCancelled = isCancelled
        try configure()
        do {
            _ = try run(.commands([]))
        } catch .refused(let reason) {
            let message = "\(settings.host):\(settings.port) \(reason)"
            throw wasReachable ? .disconnected(message) : .fatal(message, help: "check the target's host and port")
        }
        isLoggedIn = true
        let start = settings.root.hasPrefix("/") ? "" : curl.entryPath ?? ""
        root = "\(start)/\(settings.root)".pieces(separatedBy: "/").filter { $0 != "." }.map { "/\($0)" }.joined()
    }

    /// Call it once, first. It fails if commands are to be sent together and the host does not answer them all.
    func prepare() throws(RemoteError) {
        // vsftpd otherwise makes files that only their owner can read. Other servers refuse, and need not.
        _ = try send(["SITE UMASK 022", "TYPE I"], patience: min(5, settings.timeoutSeconds))
        isBinary = true
    }

    func perform(
        _ operation: RemoteOperation, isCancelled: @escaping () -> Bool, sent: @escaping (Int) -> Void
    ) throws(RemoteError) -> RemoteAnswer {
        self.isCancelled = isCancelled
        switch operation {
        case .inspect(let path): return .item(try inspect(absolute(path)))
        case .list(let path): return .names(try list(absolute(path), namesOnly: true).names)
        case .listRoot: return .names(try list(root + "/.", namesOnly: true).names)
        case .listAboveRoot, .append, .checksum: throw .refused("not offered")
        case .listSizes(let path): return .sizes(try list(absolute(path), namesOnly: false).sizes)
        case .download(let path, let local): try download(absolute(path), to: local)
        case .upload(let local, let path): try upload(local, to: absolute(path), sent: sent)
        case .rename(let old, let new): try require("RNFR \(absolute(old))", "RNTO \(absolute(new))")
        case .removeFile(let path): try require("DELE \(absolute(path))")
        case .makeFolder(let path): try require("MKD \(absolute(path))")
        case .removeFolder(let path): try require("RMD \(absolute(path))")
        case .makeRoot: try require("MKD \(root.isEmpty ? "/" : root)")
        }
        return .done
    }

    private func absolute(_ path: RelativePath) -> String { "\(root)/\(path.string)" }

    private func configure() throws(RemoteError) {
        curl.set(CURLOPT_USERNAME, settings.user)
        curl.set(CURLOPT_PASSWORD, settings.password)
        // A web proxy named in the environment cannot carry FTP commands.
        curl.set(CURLOPT_PROXY, "")
        curl.set(CURLOPT_CONNECTTIMEOUT, settings.timeoutSeconds)
        curl.set(CURLOPT_SERVER_RESPONSE_TIMEOUT, settings.timeoutSeconds)
        curl.set(CURLOPT_LOW_SPEED_LIMIT, 1)
        curl.set(CURLOPT_LOW_SPEED_TIME, settings.timeoutSeconds)
        curl.set(CURLOPT_TCP_KEEPALIVE, 1)
        // Hosts behind NAT name their private address in passive replies.
        curl.set(CURLOPT_FTP_SKIP_PASV_IP, 1)
        guard settings.security != .none else { return }
        // Over TLS 1.3, libcurl 7.88 cuts uploads short.
        let versions = Int(CURL_SSLVERSION_TLSv1_2) | Int(CURL_SSLVERSION_MAX_TLSv1_2)
        guard curl.set(CURLOPT_USE_SSL, Int(CURLUSESSL_ALL.rawValue)), curl.set(CURLOPT_SSLVERSION, versions) else {
            throw .fatal("this libcurl was built without TLS")
        }
        if let caFile = settings.caFile { curl.set(CURLOPT_CAINFO, caFile) }
    }

    private func require(_ commands: String...) throws(RemoteError) {
        if let refusal = try send(commands).first(where: { !$0.isSuccess }) {
            throw .refused(refusal.description)
        }
    }

    private func inspect(_ path: String) throws(RemoteError) -> RemoteItem {
        let enter = ["CWD \(path)"]
        let early = settings.sendsCommandsTogether ? enter : []
        let replies = try send((isBinary ? [] : ["TYPE I"]) + ["SIZE \(path)"] + early)
        let reply = replies.dropLast(early.count).last
        isBinary = true
        if let reply, reply.code == 213, let size = Int(reply.text) { return .file(size: size) }
        if let reply, reply.code == 500 || reply.code == 502 {
            throw .fatal("the host cannot tell the size of a file (\(reply)), so uploads cannot be checked")
        }
        guard try (early.isEmpty ? send(enter) : replies).last?.isSuccess == true else { return .missing }
        hasWandered = true
        return .folder
    }

    private func list(_ path: String, namesOnly: Bool) throws(RemoteError) -> FTPListing {
        var listing: [UInt8] = []
        var streams = CurlHandle.Streams()
        streams.write = {
            listing += $0
            return listing.count <= HostLimits.listingBytes
        }
        if hasWandered { try require("CWD \(path)") }
        isBinary = false
        hasWandered = false
        do {
            _ = try run(.list(path, namesOnly: namesOnly), streams: streams)
        } catch _ where listing.count > HostLimits.listingBytes {
            throw HostLimits.overlongListing
        } catch .refused(let reason) {
            // Some servers answer an empty folder with an error.
            guard try inspect(path) == .folder, reason.lowercased().contains("no files") else { throw .refused(reason) }
        }
        return FTPListing(listing)
    }

    private func download(_ path: String, to local: String) throws(RemoteError) {
        let file = try LocalFile(writing: local)
        var streams = CurlHandle.Streams()
        var offset = 0
        streams.write = { bytes in
            defer { offset += bytes.count }
            return file.write(bytes, at: offset)
        }
        let result = Result { () throws(RemoteError) in try run(.download(path), streams: streams) }
        if let failure = file.failure { throw failure }
        _ = try result.get()
        isBinary = true
    }

    private func upload(_ local: String, to path: String, sent: @escaping (Int) -> Void) throws(RemoteError) {
        try brokenUploads.check(path) { () throws(RemoteError) in try inspect(path) }
        let file = try LocalFile(reading: local)
        var streams = CurlHandle.Streams()
        var total = 0
        streams.read = {
            guard let count = file.read(into: $0) else { return nil }
            total += count
            sent(total)
            return count
        }
        let result = Result { () throws(RemoteError) in try run(.upload(path), streams: streams) }
        if lastFailure == CURLE_SEND_ERROR, total > 0 {
            brokenUploads.noteBreak(of: path)
        } else {
            brokenUploads.forget(path)
        }
        if let failure = file.failure { throw failure }
        _ = try result.get()
        isBinary = true
    }

    /// Gives one reply for each command. Only the commands of one operation travel together, so a host that loses
    /// some can never join the halves of two renames.
    private func send(_ commands: [String], patience: Int? = nil) throws(RemoteError) -> [FTPReply] {
        guard settings.sendsCommandsTogether else { return try run(.commands(commands)).suffix(commands.count) }
        let seconds = patience ?? settings.timeoutSeconds
        let deadline = ContinuousClock.now + .seconds(seconds)
        var reader = FTPReplyReader()
        let code = curl.converse(Bytes(commands.map { $0 + "\r\n" }.joined().utf8)) {
            !isCancelled() && ContinuousClock.now < deadline
        } receive: {
            reader.append($0)
            return reader.replies.count < commands.count && !reader.isOverfull
        }
        if reader.isOverfull { throw HostLimits.overlongReply(from: settings.host) }
        if let farewell = reader.replies.first(where: { $0.code == 421 }) { throw .disconnected(farewell.description) }
        if code == CURLE_OK, reader.replies.count == commands.count { return reader.replies }
        if isCancelled() { throw .cancelled }
        throw .disconnected(
            code == CURLE_ABORTED_BY_CALLBACK
                ? "\(settings.host) did not answer for \(seconds) seconds" : "the host closed the connection")
    }

    /// Gives the server's replies, in order.
    private func run(_ request: Request, streams: CurlHandle.Streams = .init()) throws(RemoteError) -> [FTPReply] {
        var commands: [String] = []
        var path = "/"
        var hasBody = true
        var isUpload = false
        var isList = false
        switch request {
        // Without the star, libcurl hangs up when a command is refused.
        case .commands(let list):
            commands = list.map { "*\($0)" }
            hasBody = false
        case .list(let folder, let namesOnly):
            path = folder + "/"
            isList = true
            curl.set(CURLOPT_DIRLISTONLY, namesOnly ? 1 : 0)
        case .download(let file): path = file
        case .upload(let file):
            path = file
            isUpload = true
        }
        curl.set(CURLOPT_URL, settings.url(of: path))
        curl.set(CURLOPT_UPLOAD, isUpload ? 1 : 0)
        curl.set(CURLOPT_NOBODY, hasBody ? 0 : 1)
        if !isList { curl.set(CURLOPT_DIRLISTONLY, 0) }
        // Servers read a listing's argument as a pattern, so enter the folder instead of naming it.
        curl.set(CURLOPT_FTP_FILEMETHOD, Int((isList ? CURLFTPMETHOD_SINGLECWD : CURLFTPMETHOD_NOCWD).rawValue))

        var reader = FTPReplyReader()
        var wasGreetedAgain = false
        var streams = streams
        streams.shouldContinue = { !self.isCancelled() }
        streams.header = { line in
            reader.append(Bytes(line.utf8) + [10])
            // libcurl replaces a dead connection silently, which would lose the umask and the binary mode.
            wasGreetedAgain = wasGreetedAgain || (self.isLoggedIn && reader.replies.last?.code == 220)
            return !wasGreetedAgain && !reader.isOverfull
        }
        curl.set(CURLOPT_QUOTE, list: commands)
        let failure = curl.perform(streams)
        lastFailure = failure?.code ?? CURLE_OK
        if reader.isOverfull { throw HostLimits.overlongReply(from: settings.host) }
        if wasGreetedAgain { throw .disconnected("the host closed the connection") }
        if let failure { throw error(for: failure, lastReply: reader.replies.last) }
        return reader.replies
    }

    private func error(for failure: CurlHandle.Failure, lastReply: FTPReply?) -> RemoteError {
        if isCancelled() { return .cancelled }
        let refusal = lastReply.flatMap { $0.isSuccess ? nil : $0 }
        if let refusal, [421, 425, 426].contains(refusal.code) { return .disconnected(refusal.description) }
        switch failure.code {
        case CURLE_LOGIN_DENIED:
            return .fatal(
                "\(settings.host) refused the login of '\(settings.user)': \(refusal?.description ?? failure.message)",
                help: "check the user and the password")
        case CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE:
            return .fatal(
                "the certificate of \(settings.host) is not trusted: \(failure.message)",
                help: "use the host name that the certificate has, or name a private certificate with ca_file")
        case CURLE_USE_SSL_FAILED:
            return .fatal("\(settings.host) does not offer TLS", help: "ask the host for FTPS or SFTP")
        case CURLE_UNSUPPORTED_PROTOCOL, CURLE_URL_MALFORMAT:
            return .fatal("cannot connect to \(settings.host): \(failure.message)")
        default:
            if !isLoggedIn { return .refused("cannot be reached: \(refusal?.description ?? failure.message)") }
            return refusal.map { .refused($0.description) } ?? .disconnected(failure.message)
        }
    }
}
