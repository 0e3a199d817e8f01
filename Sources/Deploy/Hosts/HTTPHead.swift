import Support

/// The status and headers of an HTTP reply, collected line by line.
struct HTTPHead: Sendable {
    private(set) var status: Int = 0
    /// By lowercase name.
    private(set) var fields: [String: String] = [:]
    private var lineCount: Int = 0

    /// Whether there are more headers than any honest server sends. libcurl bounds the length of each.
    var isOverfull: Bool { lineCount > 500 }

    /// Gives false once the head is overfull.
    mutating func take(_ line: String) -> Bool {
        lineCount += 1
        if line.hasPrefix("HTTP/") {
            (status, fields) = (line.pieces(separatedBy: " ").dropFirst().first.flatMap { Int($0) } ?? 0, [:])
        } else if let colon = line.firstIndex(of: ":") {
            fields[line[..<colon].lowercased()] = String(line[colon...].dropFirst()).trimmed
        }
        return !isOverfull
    }
}
