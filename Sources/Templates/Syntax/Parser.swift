/// Turns tokens into a syntax tree whose depth is bounded, so that later stages may recurse over it.
struct Parser {
    private let tokens: [Token]
    private var index = 0
    /// How many constructs are around the current token.
    private var depth = 0
    /// The greatest depth of anything in the chain being parsed, which a further operator pushes one deeper.
    private var deepest = 0

    static func parse(_ bytes: [UInt8]) throws(SyntaxError) -> [Statement] {
        var parser = Parser(tokens: try Lexer.tokens(of: bytes))
        return try parser.parseTemplate()
    }

    private init(tokens: [Token]) {
        self.tokens = tokens
    }

    var current: Token { tokens[index] }
    var next: Token { tokens[min(index + 1, tokens.count - 1)] }

    @discardableResult
    mutating func advance() -> Token {
        defer { index = min(index + 1, tokens.count - 1) }
        return current
    }

    mutating func skip(_ kind: Token.Kind) -> Bool {
        guard current.kind == kind else { return false }
        advance()
        return true
    }

    mutating func skip(_ first: Token.Kind, _ second: Token.Kind) -> Bool {
        next.kind == second && skip(first) && skip(second)
    }

    mutating func expect(_ kind: Token.Kind) throws(SyntaxError) {
        guard skip(kind) else { throw expected(kind.description) }
    }

    mutating func expectName() throws(SyntaxError) -> String {
        guard case .name(let name) = current.kind else { throw expected("a name") }
        advance()
        return name
    }

    func expected(_ wanted: String) -> SyntaxError {
        SyntaxError(message: "expected \(wanted), found \(current.kind.description)", range: current.range)
    }

    /// Parses something one level further in.
    mutating func nested<Node>(_ parse: (inout Parser) throws(SyntaxError) -> Node) throws(SyntaxError) -> Node {
        let outerDeepest = deepest
        depth += 1
        deepest = depth
        try checkDepth()
        let node = try parse(&self)
        depth -= 1
        deepest = max(deepest, outerDeepest)
        return node
    }

    /// Makes a node that wraps what was parsed before it, as each link of `a.b.c` or `a + b + c` does.
    mutating func wrap(_ kind: Expression.Kind, at range: Range<Int>) throws(SyntaxError) -> Expression {
        deepest += 1
        try checkDepth()
        return Expression(kind: kind, range: range)
    }

    private func checkDepth() throws(SyntaxError) {
        guard deepest > Limits.syntaxDepth else { return }
        throw SyntaxError(
            message: "this is nested more than \(Limits.syntaxDepth) levels deep", range: current.range,
            help: "move a part of it into a variable or a macro")
    }
}

extension Token.Kind {
    fileprivate var description: String {
        switch self {
        case .text: "text"
        case .outputStart: "'{{'"
        case .outputEnd: "'}}'"
        case .tagStart: "'{%'"
        case .tagEnd: "'%}'"
        case .name(let text), .symbol(let text): "'\(text)'"
        case .string: "a string"
        case .int, .double: "a number"
        case .end: "the end of the template"
        }
    }
}
