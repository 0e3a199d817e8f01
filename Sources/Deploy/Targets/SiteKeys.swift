import LenientCoding
import Support

/// What a target says of the site itself, so that it needs no settings file beside it.
package struct SiteKeys: Decodable, Sendable {
    /// The folder to send in place of a build, from the folder that holds `deploy/`.
    package let from: Located<String>?
    /// Where readers find the site on this target.
    package let url: Located<String>?
    package let domains: [Located<String>]

    /// Nil if `url` is not set.
    package var address: WebAddress? { url.flatMap { WebAddress($0.value) } }

    func check(_ findings: inout KeyFindings) {
        findings.refuseControlCharacters(in: from)
        if let from, from.value.trimmed.isEmpty {
            findings.add(.error("'from' names no folder", at: from.location, help: "name one, or remove the line"))
        }
        if let url, address == nil {
            findings.add(.error("this is not a web address", at: url.location, help: WebAddress.advice))
        }
    }
}

/// The top of a site on the web.
package struct WebAddress: Sendable {
    package static let advice: String = "write it like https://www.example.com"

    package let isSecure: Bool
    package let host: String
    /// Percent-encoded, with a slash at each end.
    package let root: String

    package init?(_ text: String) {
        let pattern = /(?i)(?:(https?):\/\/)?([^\s\/?#@:<>"'\\]+)(?::[0-9]+)?(\/[^?#]*)?/
        guard let parts = text.cleanedName.wholeMatch(of: pattern) else { return nil }
        isSecure = parts.1?.lowercased() != "http"
        host = parts.2.lowercased()
        let folders = String(parts.3 ?? "").percentDecoded.pieces(separatedBy: "/")
        root = "/" + folders.map { $0 + "/" }.joined().percentEncodedPath
    }
}
