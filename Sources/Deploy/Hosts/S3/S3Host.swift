import LenientCoding
import Support

/// The keys of a target of type `s3`.
struct S3Host: HostKind {
    private enum CodingKeys: CodingKey, CaseIterable {
        case bucket, prefix, remote, endpoint, region, addressing, accessKeyEnv, secretKeyEnv, acl, caFile
        case cacheControl, pageCacheControl
    }

    static var keys: [any CodingKey] { CodingKeys.allCases }

    private let bucket: Located<String>?
    private let prefix: Located<String>?
    /// Another name for `prefix`.
    private let remote: Located<String>?
    private let endpoint: Located<String>?
    private let region: Located<String>?
    private let addressing: S3Settings.Addressing?
    private let accessKeyEnv: String?
    private let secretKeyEnv: String?
    private let acl: Located<String>?
    private let caFile: Located<String>?
    private let cacheControl: Located<String>?
    private let pageCacheControl: Located<String>?

    var destination: String { "s3://\(bucketName)/\(keyPrefix)" }

    private var bucketName: String { bucket?.value ?? "" }
    /// Empty, or ends in a slash.
    private var keyPrefix: String {
        ((prefix ?? remote)?.value ?? "").pieces(separatedBy: "/").map { $0 + "/" }.joined()
    }

    private var amazonEndpoint: String {
        let name = region?.value ?? ""
        return "s3.\(name).amazonaws.com" + (name.hasPrefix("cn-") ? ".cn" : "")
    }

    func check(_ findings: inout KeyFindings) {
        findings.require("bucket", toHave: bucket?.value)
        findings.refuseControlCharacters(in: remote, prefix, cacheControl, pageCacheControl)
        for case (let key, let name?) in [("bucket", bucket), ("region", region), ("acl", acl)]
        where name.value.wholeMatch(of: /[A-Za-z0-9][A-Za-z0-9._-]*/) == nil {
            findings.add(.error("'\(key)' takes a name of letters, digits, dots and dashes", at: name.location))
        }
        if let endpoint, S3Endpoint(endpoint.value) == nil {
            let help = "write it like https://oss-cn-hangzhou.aliyuncs.com, without the bucket"
            findings.add(.error("this is not the address of an S3 service", at: endpoint.location, help: help))
        }
        if endpoint == nil, region == nil { findings.addMissing("'endpoint', or for Amazon 'region'") }
        if addressing == .domain, endpoint == nil { findings.addMissing("the bucket's domain as 'endpoint'") }
        if let folder = keyPrefix.removing(suffix: "/"), RelativePath(folder) == nil {
            findings.add(.error("a prefix cannot hold '.' or '..'", at: (prefix ?? remote)?.location))
        }
    }

    func remote(in context: DeployContext, options: ConnectionOptions) throws(Diagnostic) -> any Remote {
        guard let service = S3Endpoint(endpoint?.value ?? amazonEndpoint) else {
            throw .error("this is not a region of Amazon's", at: region?.location)
        }
        var settings = S3Settings(
            endpoint: service, region: region?.value ?? service.region ?? "us-east-1", bucket: bucketName,
            prefix: keyPrefix,
            addressing: addressing ?? (service.prefersInHost(bucketName) ? .virtual : .path),
            accessKey: try key(in: accessKeyEnv ?? "AWS_ACCESS_KEY_ID", of: context),
            secretKey: try key(in: secretKeyEnv ?? "AWS_SECRET_ACCESS_KEY", of: context), acl: acl?.value)
        // The session token belongs with Amazon's own variables, and with no other keys.
        let usesAmazonVariables = accessKeyEnv == nil
        if usesAmazonVariables, context.environment["AWS_SESSION_TOKEN"]?.trimmed.nonEmpty != nil {
            settings.sessionToken = try key(in: "AWS_SESSION_TOKEN", of: context)
        }
        settings.caFile = try context.existingFile(caFile)
        if let rule = cacheControl?.value.nonEmpty { settings.cacheControl = rule }
        if let rule = pageCacheControl?.value.nonEmpty { settings.pageCacheControl = rule }
        if let connections = options.connections { settings.connections = connections }
        if let seconds = options.timeoutSeconds { settings.timeoutSeconds = seconds }
        return S3Remote(settings)
    }

    private func key(in variable: String, of context: DeployContext) throws(Diagnostic) -> String {
        guard let key = context.environment[variable]?.trimmed.nonEmpty else {
            throw .error("there is no key for \(destination)", help: "set \(variable)")
        }
        guard !key.hasControlCharacter else { throw .error("\(variable) holds a control character") }
        return key
    }
}
