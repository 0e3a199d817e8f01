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
        case .listAboveRoot, .append, .checksum: throw .refused("not offered")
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
        // A listing tells the stored size, which a HEAD does not when the service compresses its replies.
        let reply = try send(listRequest(prefix: key(path), limit: 1))
        // Keys are compared by their bytes: they differ even where they are the same text in Unicode's eyes.
        for object in reply.xml()?.children(named: "Contents") ?? []
        where object.text(of: "Key")?.utf8.elementsEqual(key(path).utf8) == true {
            return .file(size: object.text(of: "Size").flatMap { Int($0) } ?? 0)
        }
        return try list(key(path) + "/", stoppingAtAnyName: true).exists ? .folder : .missing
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
            guard let page = reply.xml(), let isTruncated = page.text(of: "IsTruncated") else {
                throw .fatal("\(settings.endpoint.authority) does not answer as S3 does", help: "check 'endpoint'")
            }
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
            if isTruncated != "true" || hasEnough { return listing }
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
