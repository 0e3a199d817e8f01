import Support

struct S3Settings: Sendable {
    var endpoint: S3Endpoint
    var region: String
    var bucket: String
    /// Empty, or ends in a slash.
    var prefix: String = ""
    var namesBucketInHost: Bool = false
    var accessKey: String
    var secretKey: String
    var sessionToken: String?
    var acl: String?
    var caFile: String?
    var pageCacheControl: String = "public, max-age=0, must-revalidate"
    var cacheControl: String = "public, max-age=3600"
    var connections: Int = 8
    var timeoutSeconds: Int = 30
    var keysPerPage: Int = 1000

    /// libcurl 7.88 signs the path and the query as they are written, so both are written in canonical form:
    /// everything but unreserved characters is escaped, and parameters are sorted and have an equals sign.
    func url(key: String, query: [String: String]) -> String {
        let origin =
            namesBucketInHost
            ? "\(endpoint.scheme)://\(bucket).\(endpoint.authority)"
            : "\(endpoint.scheme)://\(endpoint.authority)/\(bucket)"
        let parameters = query.sorted { $0.key < $1.key }.map { "\($0)=\($1.percentEncodedComponent)" }
        return "\(origin)/\(Self.escaped(key))" + (query.isEmpty ? "" : "?" + parameters.joined(separator: "&"))
    }

    static func escaped(_ key: String) -> String {
        key.pieces(separatedBy: "/", keepingEmpty: true).map(\.percentEncodedComponent).joined(separator: "/")
    }

    /// The headers that an object of a media type is stored with.
    func headers(for path: RelativePath, type: String) -> [String] {
        guard !HostLayout.isPrivate(path) else { return ["Content-Type: \(type)", "Cache-Control: no-store"] }
        let isPage = type.contains(/html|json|[\/+]xml|text\/plain/) && !type.hasPrefix("image/")
        return ["Content-Type: \(type)", "Cache-Control: \(isPage ? pageCacheControl : cacheControl)"]
    }
}

/// Where an S3 service answers.
struct S3Endpoint: Sendable, Equatable {
    let scheme: String
    let host: String
    /// The host, and the port if one was given.
    let authority: String

    init?(_ written: String) {
        let form = /(?:(https?):\/\/)?(([a-z0-9][a-z0-9._-]*|\[[0-9a-f:]+\])(?::[0-9]{1,5})?)\/?/
        guard let match = written.withoutInvisibles.trimmed.lowercased().wholeMatch(of: form) else { return nil }
        scheme = String(match.1 ?? "https")
        authority = String(match.2)
        host = String(match.3)
    }

    /// What the name tells of the region, for the services whose names do.
    var region: String? {
        if host.hasSuffix(".r2.cloudflarestorage.com") { return "auto" }
        let aliyun = host.wholeMatch(of: /(?:s3\.)?oss-([a-z0-9-]+?)(?:-internal)?\.aliyuncs\.com/)?.1
        return (aliyun ?? host.prefixMatch(of: /s3[.-](?:dualstack\.)?([a-z]+-[a-z0-9-]+)\./)?.1).map(String.init)
    }

    /// Aliyun accepts nothing else. Amazon prefers it, but its certificate does not cover a bucket with a dot.
    func prefersInHost(_ bucket: String) -> Bool {
        host.hasSuffix(".aliyuncs.com") || host.contains(/\.amazonaws\.com(\.cn)?$/) && !bucket.contains(".")
    }
}
