/// A language as its table describes it. Lists of words are separated by white space.
struct Syntax {
    /// The overall shape of the text, which picks the scanner's main loop.
    enum Shape { case code, markup, styles, yaml, settings, diff, markdown }

    struct Traits: OptionSet {
        let rawValue: UInt16
        /// A name before `(` is a function.
        static let calls: Traits = Traits(rawValue: 1 << 0)
        /// A name with a capital first and a small letter later is a type.
        static let capitalTypes: Traits = Traits(rawValue: 1 << 1)
        /// Keywords match in any case, and are listed in lowercase.
        static let anyCase: Traits = Traits(rawValue: 1 << 2)
        /// The first word of a command is a function; the others are plain arguments.
        static let commands: Traits = Traits(rawValue: 1 << 3)
        /// The first word of a statement is a keyword.
        static let directives: Traits = Traits(rawValue: 1 << 4)
        /// A word directly before `:` is a key.
        static let labels: Traits = Traits(rawValue: 1 << 5)
        /// A string before `:` is a key.
        static let quotedKeys: Traits = Traits(rawValue: 1 << 6)
        /// A word that starts a line names a target or a variable.
        static let targets: Traits = Traits(rawValue: 1 << 7)
        /// Markup holds script in `{{ }}` and in directive attributes.
        static let bindings: Traits = Traits(rawValue: 1 << 8)
        /// Markup holds script and styles in elements.
        static let embeds: Traits = Traits(rawValue: 1 << 9)
        /// Code may be surrounded by HTML, as in PHP.
        static let inPage: Traits = Traits(rawValue: 1 << 10)
        /// A single quote between digits groups them.
        static let digitQuotes: Traits = Traits(rawValue: 1 << 11)
    }

    var shape: Shape = .code
    var traits: Traits = [.calls, .capitalTypes]
    var rules: [Rule] = []
    /// Punctuation that may start a name, and punctuation that may only continue one.
    var wordStarts: String = ""
    var wordParts: String = ""
    var keywords: String = ""
    /// Keywords that the name of a function follows.
    var definers: String = ""
    var types: String = ""
    var constants: String = ""
}

/// What to do where the code has the text `open`. The longest opening is tried first.
struct Rule {
    enum Action {
        case lineComment, blockComment, string, character, variable, prefixedWord, preprocessor, regex, element
        case hashedString, delimitedString, longBracket, percentLiteral, heredoc, lineEnd, skipNext, leaveCode
    }

    struct Options: OptionSet {
        let rawValue: UInt16
        static let escapes: Options = Options(rawValue: 1 << 0)
        static let multiline: Options = Options(rawValue: 1 << 1)
        static let nests: Options = Options(rawValue: 1 << 2)
        /// The rule applies only at the start of a word.
        static let afterSpace: Options = Options(rawValue: 1 << 3)
        /// The rule applies only to the first thing on a line.
        static let lineStart: Options = Options(rawValue: 1 << 4)
        /// A backslash hides the next byte but stays text.
        static let rawEscapes: Options = Options(rawValue: 1 << 5)
        static let backtickEscapes: Options = Options(rawValue: 1 << 6)
        /// The closing quote, written twice, stands for itself.
        static let doubles: Options = Options(rawValue: 1 << 7)
        /// The forms of interpolation: `$name`, `${code}`, `#{code}`, `{code}`, `\(code)`, and all of the shell's.
        static let dollarName: Options = Options(rawValue: 1 << 8)
        static let dollarBrace: Options = Options(rawValue: 1 << 9)
        static let hashBrace: Options = Options(rawValue: 1 << 10)
        static let brace: Options = Options(rawValue: 1 << 11)
        static let backslashParen: Options = Options(rawValue: 1 << 12)
        static let expansions: Options = Options(rawValue: 1 << 13)
    }

    let action: Action
    let open: String
    var close: String = ""
    var options: Options = []
    var kind: TokenKind = .string

    static func on(_ open: String, _ action: Action, _ options: Options = []) -> Rule {
        Rule(action: action, open: open, options: options)
    }

    static func comment(_ open: String, _ options: Options = []) -> Rule { on(open, .lineComment, options) }

    static func comment(_ open: String, to close: String, _ options: Options = []) -> Rule {
        Rule(action: .blockComment, open: open, close: close, options: options)
    }

    static func string(_ quote: String, prefix: String = "", _ options: Options = .escapes) -> Rule {
        Rule(action: .string, open: prefix + quote, close: quote, options: options)
    }

    /// A sign and the name that follows it, such as `@Override`.
    static func word(after sign: String, _ kind: TokenKind, _ options: Options = []) -> Rule {
        Rule(action: .prefixedWord, open: sign, options: options, kind: kind)
    }
}
