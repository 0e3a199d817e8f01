import Support

/// The logins in a `~/.netrc` file.
struct Netrc {
    struct Login: Equatable {
        /// Nil for the `default` entry.
        var machine: String?
        var user: String?
        var password: String?
    }

    private var logins: [Login] = []

    init(_ text: Bytes) {
        var rest = text[...]
        while let word = Self.nextWord(&rest) {
            switch word {
            case "machine": logins.append(Login(machine: Self.nextWord(&rest) ?? ""))
            case "default": logins.append(Login())
            case "login", "password", "account":
                guard let value = Self.nextWord(&rest), let last = logins.indices.last else { continue }
                if word == "login" { logins[last].user = value }
                if word == "password" { logins[last].password = value }
            case "macdef":
                // A macro runs to the next empty line.
                repeat {
                    rest = rest.drop { $0 != "\n" }.dropFirst()
                } while !(rest.first.map { $0 == "\n" || $0 == "\r" } ?? true)
            default:
                if word.hasPrefix("#") { rest = rest.drop { $0 != "\n" } }
            }
        }
    }

    /// The first entry for the host that is not for another user.
    func login(for host: String, user: String?) -> Login? {
        let fitting = logins.filter { user == nil || $0.user == nil || $0.user == user }
        return fitting.first { $0.machine?.lowercased() == host.lowercased() } ?? fitting.first { $0.machine == nil }
    }

    private static func nextWord(_ rest: inout ArraySlice<UInt8>) -> String? {
        rest = rest.drop(while: \.isSpace)
        guard let first = rest.first else { return nil }
        guard first == "\"" else {
            let word = rest.prefix { !$0.isSpace }
            rest = rest.dropFirst(word.count)
            return String(utf8: word)
        }
        rest.removeFirst()
        var word = Bytes()
        while let byte = rest.popFirst(), byte != "\"" { word.append(byte == "\\" ? rest.popFirst() ?? byte : byte) }
        return String(utf8: word)
    }
}
