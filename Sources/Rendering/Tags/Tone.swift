/// The built-in theme's colours, which stand in for those that tags name so that text is readable in light and dark.
enum Tone: String {
    case plain, info, success, warning, danger

    init?(named name: String) {
        switch name.lowercased() {
        case "default", "secondary", "light", "dark", "gray", "grey", "black", "white": self = .plain
        case "info", "primary", "link", "blue", "cyan", "purple", "indigo": self = .info
        case "success", "tip", "done", "green", "teal": self = .success
        case "warning", "bolt", "yellow", "orange": self = .warning
        case "danger", "error", "ban", "red", "pink": self = .danger
        default: return nil
        }
    }

    /// The first that `words` name.
    init(among words: [String]) { self = words.lazy.compactMap(Tone.init(named:)).first ?? .plain }

    /// Whether the word is a colour's name or a CSS value for one.
    static func isColour(_ word: String) -> Bool {
        Tone(named: word) != nil || word.wholeMatch(of: /#[0-9a-fA-F]{3,8}/) != nil
    }
}
