/// ssh's report that a host offers only algorithms that it has switched off.
struct AlgorithmMismatch {
    private static let options = [
        "host key type": "HostKeyAlgorithms", "key exchange method": "KexAlgorithms", "cipher": "Ciphers",
        "MAC": "MACs",
    ]

    private let kind: String
    private let option: String
    private let offers: [String]

    init?(in complaints: String) {
        let report = /no matching ([A-Za-z ]+) found\. Their offer: ([A-Za-z0-9@.,+_-]+)/
        guard let match = complaints.firstMatch(of: report), let option = Self.options[String(match.1)] else {
            return nil
        }
        kind = String(match.1)
        self.option = option
        offers = match.2.split(separator: ",").map(String.init)
    }

    func error(host: String) -> RemoteError {
        // Such a host also checks a user's RSA key in the old way.
        let lines =
            offers.contains("ssh-rsa")
            ? "'\(option) +ssh-rsa' and 'PubkeyAcceptedAlgorithms +ssh-rsa'" : "'\(option) +\(offers.first ?? "")'"
        return .fatal(
            "\(host) offers no \(kind) that ssh accepts, only \(offers.joined(separator: ", "))",
            help:
                "ask the host to update its SSH server; until then, put \(lines) under 'Host \(host)' in ~/.ssh/config")
    }
}
