import Foundation
import Support

/// A remote's operations as S3 requests on one connection.
///
/// A folder exists while some key starts with its name. Only those in `.apus`, such as a lock, have to exist while
/// empty, so only they get a marker: an empty object whose key ends in a slash.
struct S3Bucket {
    private struct Listing {
        var sizes: [String: Int] = [:]
        var folders: [String] = []
        var isMarked = false

        var names: [String] { Set(sizes.keys).union(folders).sorted() }
        var exists: Bool { isMarked || !sizes.isEmpty || !folders.isEmpty }
    }

    private static let mostEmptyPages = 100

    let settings: S3Settings
    let connection: S3Connection
    let watcher: BatchWatcher
    /// Uploads get the headers of the names they will have, because some services cannot change them in a copy.
    let finalNames: [RelativePath: RelativePath]

    func perform(_ operation: RemoteOperation) throws(RemoteError) -> RemoteAnswer {
        switch operation {
        case .inspect(let path): return .item(try item(at: path))
        case .list(let path): return .names(try names(under: key(path) + "/"))
        case .listRoot: return .names(try names(under: settings.prefix))
        case .listAboveRoot: throw .refused("a prefix has no folder above it")
        case .append: throw .refused("an object cannot be added to")
        case .checksum(let path): return .checksum(try checksum(of: path))
        case .listSizes(let path): return .sizes(try list(key(path) + "/").sizes)
        case .download(let path, let local):
            try send(.init(method: "GET", key: key(path), download: try LocalFile(writing: local)))
        case .upload(let local, let path): try upload(local, to: path)
        case .rename(let old, let new):
            try copy(old, to: new)
            try send(.init(method: "DELETE", key: key(old)), allowingMissing: true)
        case .removeFile(let path): try send(.init(method: "DELETE", key: key(path)), allowingMissing: true)
        case .makeFolder(let path):
            if HostLayout.isPrivate(path) { try send(.init(method: "PUT", key: key(path) + "/")) }
        case .removeFolder(let path):
            guard try list(key(path) + "/", stoppingAtAnyName: true).names.isEmpty else {
                throw .refused("it is not empty")
            }
            try send(.init(method: "DELETE", key: key(path) + "/"), allowingMissing: true)
        case .makeRoot: throw .refused("a prefix needs no making")
        }
        return .done
    }

    private func key(_ path: RelativePath) -> String { settings.prefix + path.string }

    private func item(at path: RelativePath) throws(RemoteError) -> RemoteItem {
        if let object = try listed(path) { return .file(size: object.text(of: "Size").flatMap { Int($0) } ?? 0) }
        return try list(key(path) + "/", stoppingAtAnyName: true).exists ? .folder : .missing
    }

    /// An encrypted object's ETag can look like an MD5 and be none, so only a match proves anything.
    private func checksum(of path: RelativePath) throws(RemoteError) -> Checksum {
        guard let object = try listed(path) else { throw .refused("there is no such file") }
        let digits = (object.text(of: "ETag") ?? "").filter { $0 != "\"" }
        guard let checksum = Checksum(.md5, hex: digits) else { throw .refused("its ETag is not an MD5") }
        return checksum
    }

    /// The object's entry in a listing, or nil if the listing shows that there is none.
    ///
    /// A HEAD would hide the stored size where replies are compressed, and can answer 403 for a missing key.
    private func listed(_ path: RelativePath) throws(RemoteError) -> XMLTree? {
        var request = listRequest(prefix: key(path), limit: 1)
        // A page can be empty before the end, as among the deleted versions of a bucket that keeps them.
        for _ in 0..<Self.mostEmptyPages {
            let (page, isTruncated) = try listingPage(in: try send(request))
            let objects = page.children(named: "Contents")
            let isEmpty = objects.isEmpty && page.children(named: "CommonPrefixes").isEmpty
            guard isEmpty, isTruncated else {
                // Keys are compared by their bytes: they differ even where they are the same text in Unicode's eyes.
                return objects.first { $0.text(of: "Key")?.utf8.elementsEqual(key(path).utf8) == true }
            }
            guard let token = page.text(of: "NextContinuationToken") else { break }
            request.query["continuation-token"] = token
        }
        throw .refused("the listing does not end")
    }

    private func upload(_ local: String, to path: RelativePath) throws(RemoteError) {
        let file = try LocalFile(reading: local)
        let name = finalNames[path] ?? path
        let type = MediaType.of(name) {
            var start = Bytes(repeating: 0, count: 512)
            let count = start.withUnsafeMutableBytes { try? OpenFile(reading: local).read(into: $0) }
            return Bytes(start.prefix(count ?? 0))
        }
        let headers = settings.headers(for: name, type: type)
        try send(
            .init(method: "PUT", key: key(path), headers: headers, upload: (file, FileStamp(of: local)?.size ?? 0)))
    }

    private func copy(_ source: RelativePath, to destination: RelativePath) throws(RemoteError) {
        // A name without a known ending keeps the type that its content was given at upload.
        var type = MediaType.byName(of: destination)
        if type == nil { type = try send(.init(method: "HEAD", key: key(source))).contentType }
        let headers =
            settings.headers(for: destination, type: type ?? "application/octet-stream") + [
                "x-amz-copy-source: /\(settings.bucket)/\(S3Settings.escaped(key(source)))",
                "x-amz-metadata-directive: REPLACE",
            ] + (HostLayout.isPrivate(destination) ? [] : settings.acl.map { ["x-amz-acl: \($0)"] } ?? [])
        let reply = try send(.init(method: "PUT", key: key(destination), headers: headers))
        // A copy can fail after its status has been sent.
        let isCopied = reply.xml()?.descendants(named: "ETag").isEmpty == false
        guard isCopied else { throw .disconnected(reply.problem) }
    }

    private func listRequest(prefix: String, limit: Int) -> S3Connection.Request {
        .init(
            method: "GET", key: "",
            query: ["list-type": "2", "prefix": prefix, "delimiter": "/", "max-keys": String(limit)])
    }

    private func listingPage(in reply: S3Reply) throws(RemoteError) -> (page: XMLTree, isTruncated: Bool) {
        guard let page = reply.xml(), let isTruncated = page.text(of: "IsTruncated") else {
            throw .fatal("\(settings.endpoint.authority) does not answer as S3 does", help: "check 'endpoint'")
        }
        return (page, isTruncated == "true")
    }

    private func names(under prefix: String) throws(RemoteError) -> [String] {
        let listing = try list(prefix)
        guard listing.exists else { throw .refused("there is no such folder") }
        return listing.names
    }

    /// `prefix` is empty, or ends in a slash.
    private func list(_ prefix: String, stoppingAtAnyName: Bool = false) throws(RemoteError) -> Listing {
        var request = listRequest(prefix: prefix, limit: stoppingAtAnyName ? 2 : settings.keysPerPage)
        var listing = Listing()
        var tokens = Set<String>()
        var room = HostLimits.listingBytes
        while true {
            let reply = try send(request)
            // Counting a page as at least this much also ends a run of empty ones.
            room -= max(reply.body.count, 16 << 10)
            guard room >= 0 else { throw HostLimits.overlongListing }
            let (page, isTruncated) = try listingPage(in: reply)
            for object in page.children(named: "Contents") {
                guard let name = object.text(of: "Key")?.removing(prefix: prefix) else { continue }
                if name.isEmpty {
                    listing.isMarked = true
                } else if let folder = name.removing(suffix: "/") {
                    listing.folders.append(folder)
                } else {
                    listing.sizes[name] = object.text(of: "Size").flatMap { Int($0) } ?? 0
                }
            }
            listing.folders += page.children(named: "CommonPrefixes").compactMap {
                $0.text(of: "Prefix")?.removing(prefix: prefix)?.removing(suffix: "/")
            }
            let hasEnough = stoppingAtAnyName && !listing.names.isEmpty
            if !isTruncated || hasEnough { return listing }
            guard let token = page.text(of: "NextContinuationToken"), tokens.insert(token).inserted else {
                throw .refused("the listing does not end")
            }
            request.query["continuation-token"] = token
        }
    }

    @discardableResult
    private func send(_ request: S3Connection.Request, allowingMissing: Bool = false) throws(RemoteError)
        -> S3Reply
    {
        let reply = try connection.send(request, watcher: watcher)
        if (200..<300).contains(reply.status) { return reply }
        let problem = reply.problem
        let refusal = "the bucket \(settings.bucket) cannot be used: \(problem)"
        switch (reply.status, reply.errorCode ?? "") {
        case (_, "NoSuchBucket"): throw .fatal(refusal, help: "create the bucket, or correct 'bucket'")
        case (_, "PublicEndpointForbidden"):
            let help = "bind a domain to the bucket, then set 'endpoint' to that domain, and 'addressing: domain'"
            throw .fatal(refusal, help: help)
        case (_, "PathStyleDomainForbidden"): throw .fatal(refusal, help: "set 'addressing: virtual'")
        case (300..<400, _), (_, "AuthorizationHeaderMalformed"):
            let region = reply.bucketRegion.map { "; the bucket is in \($0.printable)" } ?? ""
            throw .fatal(refusal, help: "check 'region', 'endpoint' and 'addressing'" + region)
        case (401, _), (403, _):
            throw .fatal(refusal, help: "check the keys, that they may list, read, write and delete, and the clock")
        case (404, _) where allowingMissing: return reply
        case (408, _), (429, _), (500, _), (502...504, _), (_, "RequestTimeout"): throw .disconnected(problem)
        default: throw .refused(problem)
        }
    }
}
