import Support

/// What an S3 service answered.
struct S3Reply {
    let status: Int
    let contentType: String?
    /// Where the bucket really is, if the request was signed for another region.
    let bucketRegion: String?
    let body: Bytes

    /// The body's root element. Nil if it is not XML, as when a proxy answers in the service's place.
    func xml() -> XMLTree? {
        if let root = try? XMLTree(parsing: SourceFile(path: "", bytes: body)) { return root }
        // Amazon lists a control character in somebody's key as a reference, which XML forbids. No key of ours has one.
        let controlCharacter = /&#(?:x0*1?[0-9A-Fa-f]|0*(?:[12]?[0-9]|3[01]));/
        let repaired = String(utf8: body).replacing(controlCharacter, with: " ")
        return try? XMLTree(parsing: SourceFile(path: "", text: repaired))
    }

    /// The service's name for what went wrong.
    var errorCode: String? { xml()?.descendants(named: "Code").first?.text }

    /// What went wrong, for a message.
    var problem: String {
        let root = xml()
        let said = ["Code", "Message"].compactMap { root?.descendants(named: $0).first?.text }
        return said.isEmpty ? "HTTP status \(status)" : said.joined(separator: ": ").printable
    }
}
