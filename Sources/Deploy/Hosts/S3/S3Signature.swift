import Support

/// AWS Signature Version 4. libcurl's own signing is not used, because 8.14.1 signs a `+` in a query as a space.
extension S3Settings {
    /// The request's headers, with those that sign it at the Unix time `time`. The body is streamed, and so not signed.
    func signedHeaders(for request: S3Connection.Request, at time: Int) -> [String] {
        let payload = "UNSIGNED-PAYLOAD"
        let stamp = DateFormat.text(of: Moment(seconds: time, offset: 0), format: "YYYYMMDD[T]HHmmss[Z]")
        var headers =
            request.headers + ["Host: \(authority)", "x-amz-content-sha256: \(payload)", "x-amz-date: \(stamp)"]
        if let sessionToken { headers.append("x-amz-security-token: \(sessionToken)") }

        let fields = headers.map(Self.canonicalField).sorted { $0.name < $1.name }
        let names = fields.map(\.name).joined(separator: ";")
        let lines = fields.map { "\($0.name):\($0.value)\n" }.joined()
        let canonical = [request.method, path(of: request.key), Self.text(of: request.query), lines, names, payload]
        let digest = SHA256.digest(of: Bytes(canonical.joined(separator: "\n").utf8)).hexDigits

        let scopeParts = [String(stamp.prefix(8)), region, "s3", "aws4_request"]
        let scope = scopeParts.joined(separator: "/")
        var signature = Bytes("AWS4\(secretKey)".utf8)
        for part in scopeParts + ["AWS4-HMAC-SHA256\n\(stamp)\n\(scope)\n\(digest)"] {
            signature = SHA256.hmac(of: Bytes(part.utf8), key: signature)
        }
        let proof = "Credential=\(accessKey)/\(scope), SignedHeaders=\(names), Signature=\(signature.hexDigits)"
        return headers + ["Authorization: AWS4-HMAC-SHA256 \(proof)"]
    }

    private static func canonicalField(_ header: String) -> (name: String, value: String) {
        let name = header.prefix { $0 != ":" }
        return (name.lowercased(), header.dropFirst(name.count + 1).split(separator: " ").joined(separator: " "))
    }
}
