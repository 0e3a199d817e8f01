/// What bounds the memory and time that a host's answers can take. `docs/limits.md` lists them for users.
enum HostLimits {
    /// One reply of an S3 service, or all that a git host says to one command.
    static let replyBytes: Int = 16 << 20
    /// The header lines of one HTTP reply. libcurl bounds the length of each.
    static let headerLines: Int = 500
    /// The listing of one folder, however many replies it takes.
    static let listingBytes: Int = 32 << 20

    static let overlongListing: RemoteError = .fatal(
        "the host's listing of a folder is over \(listingBytes >> 20) MB",
        help: "give the site a folder of its own, or list the large one under the target's ignore")

    static func overlongReply(from host: String) -> RemoteError {
        .fatal("\(host) sent a reply that is too long", help: "check that the target names the right server")
    }
}
