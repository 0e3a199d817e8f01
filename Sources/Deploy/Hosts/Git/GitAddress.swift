import Support

/// A repository's address, with any login taken out so that it can be printed and passed as an argument.
struct GitAddress: Equatable {
    /// A name this long, with no password beside it, is an access token.
    private static let shortestToken = 20
    private(set) var url: String
    private(set) var user: String?
    private(set) var secret: String?

    init(_ written: String) {
        url = written.withoutInvisibles.trimmed
        if url.hasPrefix("git+http") { url.removeFirst(4) }
        guard let match = url.wholeMatch(of: /((?i:https?):\/\/)(.*)@([^@]*)/) else { return }
        url = String(match.1 + match.3)
        let parts = match.2.split(separator: ":", maxSplits: 1).map { String($0).percentDecoded }
        if parts.count == 2 {
            user = parts[0]
            secret = parts[1]
        } else if let only = parts.first {
            if only.count >= Self.shortestToken, !only.contains("@") { secret = only } else { user = only }
        }
    }

    /// The scheme, host and port, if the repository is reached over HTTP.
    var webOrigin: String? { url.prefixMatch(of: /(?i)https?:\/\/[^\/]+/).map { String($0.0) } }

    /// As git decides: a colon before the first slash means another machine.
    var isLocal: Bool { !url.prefix { $0 != "/" }.contains(":") }

    var host: String? {
        guard !isLocal else { return nil }
        return url.prefixMatch(of: /(?:[\w+]+:\/\/)?(?:[^@\/]+@)?([^:\/]+)/).map { $0.1.lowercased() }
    }

    /// Whether this is the repository of a GitHub account's own site, which is served from its main branch.
    private var isAccountSite: Bool { url.contains(/\.github\.(io|com)(\.git)?\/?$/) }

    var defaultBranch: String { host == "github.com" && isAccountSite ? "main" : "gh-pages" }

    /// hexo-deployer-git recognises a host only in an address that ends in `.git`.
    var hexoBranch: String {
        guard url.hasSuffix(".git") else { return "master" }
        return host == "coding.net" ? "coding-pages" : host == "github.com" && !isAccountSite ? "gh-pages" : "master"
    }

    /// By the rules of git-check-ref-format(1).
    static func isBranchName(_ name: String) -> Bool {
        name.utf8.allSatisfy { $0 > 32 && $0 != 127 && !"~^:?*[\\".utf8.contains($0) }
            && !name.contains("..") && !name.contains("@{") && !name.hasSuffix(".")
            && name.pieces(separatedBy: "/", keepingEmpty: true).allSatisfy {
                !$0.isEmpty && !$0.hasPrefix(".") && !$0.hasSuffix(".lock")
            }
    }
}
