import CIDN
import CPSL
import Support

/// Why a text is not a domain name.
package struct DomainError: Error, Sendable, CustomStringConvertible {
    package let text: String
    package let reason: String

    package var description: String { "'\(text)' is not a domain name: \(reason)" }
}

/// A name that someone can own and point at a host, such as `www.example.com`.
package struct DomainName: Sendable, Hashable {
    /// Lowercase, and in punycode where it has other letters than ASCII's.
    package let ascii: String
    package let unicode: String
    /// The domain that is registered, in ASCII: `example.co.uk` for `www.example.co.uk`.
    package let zone: String

    /// What a DNS provider's form calls the name: `@` for the zone itself, else such as `www`.
    package var hostInZone: String { ascii.removing(suffix: "." + zone) ?? "@" }

    /// Forgives what comes along when a name is pasted: a scheme, a last slash or dot, invisible characters and
    /// full-width punctuation.
    package init(_ text: String) throws(DomainError) {
        ascii = try Self.hostName(text)
        guard let zone = Self.registrableDomain(of: ascii) else {
            let reason = ascii.contains(".") ? "it is only an ending" : "it has no ending such as .com"
            throw DomainError(text: text.cleanedName, reason: reason)
        }
        self.zone = zone
        unicode = Self.decoded(ascii) ?? ascii
    }

    /// The ASCII form of any machine's name, even one that is itself a public suffix, as some hosts' names are.
    static func hostName(_ text: String) throws(DomainError) -> String {
        let given = text.cleanedName
        func refusal(_ reason: String) -> DomainError { DomainError(text: given, reason: reason) }
        var name = String(String.UnicodeScalarView(given.unicodeScalars.map(Self.halfWidth)))
        if let scheme = name.prefixMatch(of: /(?i)(https?:)?\/\//) { name.removeSubrange(scheme.range) }
        while name.last == "/" { name.removeLast() }
        name = name.removing(suffix: ".") ?? name
        guard !name.isEmpty else { throw refusal("it is empty") }
        guard !name.contains("/") else { throw refusal("leave out the path") }
        guard !name.contains(":") else { throw refusal("leave out the ':' and what follows it") }
        guard !name.unicodeScalars.contains("\0") else { throw refusal(Self.allowedCharacters) }

        var encoded: UnsafeMutablePointer<CChar>?
        let status = idn2_to_ascii_8z(name, &encoded, Int32(IDN2_NFC_INPUT.rawValue | IDN2_NONTRANSITIONAL.rawValue))
        defer { idn2_free(encoded) }
        guard status == IDN2_OK.rawValue, let encoded else { throw refusal(String(cString: idn2_strerror(status))) }
        let ascii = String(cString: encoded).lowercased()
        if let fault = Self.fault(in: ascii) { throw refusal(fault) }
        return ascii
    }

    private static let allowedCharacters: String = "it may hold only letters, digits, hyphens and dots"

    private static func halfWidth(_ scalar: Unicode.Scalar) -> Unicode.Scalar {
        switch scalar.value {
        case 0x3002, 0xFF61: "."
        case 0xFF01...0xFF5E: Unicode.Scalar(UInt8(scalar.value - 0xFEE0))
        default: scalar
        }
    }

    /// libidn2 lets through ASCII that a host name may not hold.
    private static func fault(in ascii: String) -> String? {
        let labels = ascii.pieces(separatedBy: ".", keepingEmpty: true)
        guard ascii.utf8.allSatisfy({ $0.isAlphanumeric || $0 == "-" || $0 == "." }) else { return allowedCharacters }
        guard !labels.contains("") else { return "it has a dot too many" }
        guard !labels.contains(where: { $0.hasPrefix("-") || $0.hasSuffix("-") }) else {
            return "a part of it starts or ends with a hyphen"
        }
        return labels.last?.utf8.allSatisfy(\.isDigit) == true ? "it is an IP address" : nil
    }

    private static func decoded(_ ascii: String) -> String? {
        var decoded: UnsafeMutablePointer<CChar>?
        defer { idn2_free(decoded) }
        guard idn2_to_unicode_8z8z(ascii, &decoded, 0) == IDN2_OK.rawValue else { return nil }
        return decoded.map { String(cString: $0) }
    }

    private static func registrableDomain(of ascii: String) -> String? {
        let suffixes = psl_latest(nil)
        defer { psl_free(suffixes) }
        return ascii.withCString { name in psl_registrable_domain(suffixes, name).map { String(cString: $0) } }
    }
}
