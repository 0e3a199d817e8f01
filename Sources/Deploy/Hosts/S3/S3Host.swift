import LenientCoding
import Support

extension DeployTarget {
    /// Empty, or ends in a slash.
    var s3Prefix: String { ((prefix ?? remote)?.value ?? "").pieces(separatedBy: "/").map { $0 + "/" }.joined() }

    var s3Problems: [Diagnostic] {
        var found: [Diagnostic] = []
        for case (let key, let name?) in [("bucket", bucket), ("region", region), ("acl", acl)]
        where name.value.wholeMatch(of: /[A-Za-z0-9][A-Za-z0-9._-]*/) == nil {
            found.append(.error("'\(key)' takes a name of letters, digits, dots and dashes", at: name.location))
        }
        if let endpoint, S3Endpoint(endpoint.value) == nil {
            let help = "write it like https://oss-cn-hangzhou.aliyuncs.com, without the bucket"
            found.append(.error("this is not the address of an S3 service", at: endpoint.location, help: help))
        }
        if endpoint == nil, region == nil {
            found.append(.error("a target of type s3 needs 'endpoint', or for Amazon 'region'", at: type.location))
        }
        if let folder = s3Prefix.removing(suffix: "/"), RelativePath(folder) == nil {
            found.append(.error("a prefix cannot hold '.' or '..'", at: (prefix ?? remote)?.location))
        }
        return found
    }
}

extension DeployContext {
    func s3Settings(of target: DeployTarget) throws(Diagnostic) -> S3Settings {
        func key(in variable: String) throws(Diagnostic) -> String {
            guard let key = environment[variable]?.trimmed.nonEmpty else {
                throw .error("there is no key for \(target.destination)", help: "set \(variable)")
            }
            guard key.utf8.allSatisfy({ $0 >= 32 }) else { throw .error("\(variable) holds a control character") }
            return key
        }
        let (region, bucket) = (target.region?.value, target.bucket?.value ?? "")
        let amazon = "s3.\(region ?? "").amazonaws.com" + (region?.hasPrefix("cn-") == true ? ".cn" : "")
        guard let endpoint = S3Endpoint(target.endpoint?.value ?? amazon) else {
            throw .error("this is not a region of Amazon's", at: target.region?.location)
        }
        var settings = S3Settings(
            endpoint: endpoint, region: region ?? endpoint.region ?? "us-east-1", bucket: bucket,
            prefix: target.s3Prefix,
            namesBucketInHost: target.addressing.map { $0 == .virtual } ?? endpoint.prefersInHost(bucket),
            accessKey: try key(in: target.accessKeyEnv ?? "AWS_ACCESS_KEY_ID"),
            secretKey: try key(in: target.secretKeyEnv ?? "AWS_SECRET_ACCESS_KEY"), acl: target.acl?.value)
        // The session token belongs with Amazon's own variables, and with no other keys.
        if target.accessKeyEnv == nil, environment["AWS_SESSION_TOKEN"]?.trimmed.nonEmpty != nil {
            settings.sessionToken = try key(in: "AWS_SESSION_TOKEN")
        }
        if let file = target.caFile { settings.caFile = try existingFile(file.value, at: file.location) }
        if let rule = target.cacheControl?.value.nonEmpty { settings.cacheControl = rule }
        if let rule = target.pageCacheControl?.value.nonEmpty { settings.pageCacheControl = rule }
        if let connections = target.connections { settings.connections = connections.value }
        if let timeout = target.timeout { settings.timeoutSeconds = timeout.value }
        return settings
    }
}
