import Support

/// What a server says that it can do (RFC 2389), and how to ask it for a checksum.
struct FTPFeatures {
    /// The commands that end with a file's checksum.
    struct ChecksumRequest {
        var commands: [String]
        var method: Checksum.Method

        /// Servers put the digest first, or after its method and range; only `MD5` puts the file's name before it.
        func checksum(in reply: FTPReply) -> Checksum? {
            guard reply.isSuccess else { return nil }
            let digests = reply.text.pieces(separatedBy: " ").compactMap { Checksum(method, hex: $0) }
            return reply.code == 251 ? digests.last : digests.first
        }
    }

    private static let hashNames: [(String, Checksum.Method)] = [("SHA-256", .sha256), ("SHA-1", .sha1), ("MD5", .md5)]
    private static let olderCommands: [(String, Checksum.Method)] = [
        ("XSHA256", .sha256), ("XSHA1", .sha1), ("XMD5", .md5), ("MD5", .md5),
    ]
    /// Each feature's parameters, all in capitals.
    private var offered: [String: String] = [:]

    /// From the lines of the reply to `FEAT`.
    init(lines: [String] = []) {
        for line in lines {
            let words = line.uppercased().pieces(separatedBy: " ")
            if let name = words.first { offered[name] = words.dropFirst().joined() }
        }
    }

    /// `MLST` and `MLSD`, which describe files in a standard form.
    var hasFacts: Bool { offered["MLST"] != nil }

    func checksumRequest(for path: String) -> ChecksumRequest? {
        let hashes = (offered["HASH"] ?? "").filter { $0 != "*" }.pieces(separatedBy: ";")
        if let (name, method) = Self.hashNames.first(where: { hashes.contains($0.0) }) {
            return ChecksumRequest(commands: ["OPTS HASH \(name)", "HASH \(path)"], method: method)
        }
        guard let (command, method) = Self.olderCommands.first(where: { offered[$0.0] != nil }) else { return nil }
        // These take a range of bytes after the name, so a name with a space needs quotes, and cannot hold any.
        guard !path.utf8.contains(UInt8(ascii: "\"")) else { return nil }
        let argument = path.utf8.contains(UInt8(ascii: " ")) ? "\"\(path)\"" : path
        return ChecksumRequest(commands: ["\(command) \(argument)"], method: method)
    }
}
