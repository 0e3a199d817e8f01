/// Expressions, from the loosest operator to the tightest, with Jinja's precedence.
extension Parser {
    /// An expression, or several with commas between them, which make a list.
    mutating func parseExpressions(allowsConditional: Bool = true) throws(SyntaxError) -> Expression {
        let first = try parseExpression(allowsConditional: allowsConditional)
        guard current.kind == .symbol(",") else { return first }
        var items = [first]
        while skip(.symbol(",")), ![.tagEnd, .outputEnd, .symbol(")")].contains(current.kind) {
            items.append(try parseExpression(allowsConditional: allowsConditional))
        }
        return Expression(kind: .list(items), range: first.range)
    }

    mutating func parseExpression(allowsConditional: Bool = true) throws(SyntaxError) -> Expression {
        try nested { parser throws(SyntaxError) in
            var result = try parser.parseOr()
            while allowsConditional, parser.skip(.name("if")) {
                let condition = try parser.parseOr()
                let otherwise = parser.skip(.name("else")) ? try parser.parseExpression() : nil
                result = try parser.wrap(.conditional(condition, then: result, otherwise: otherwise), at: result.range)
            }
            return result
        }
    }

    private mutating func parseOr() throws(SyntaxError) -> Expression {
        var left = try parseAnd()
        while skip(.name("or")) {
            let right = try nested { parser throws(SyntaxError) in try parser.parseAnd() }
            left = try wrap(.or(left, right), at: left.range)
        }
        return left
    }

    private mutating func parseAnd() throws(SyntaxError) -> Expression {
        var left = try parseNot()
        while skip(.name("and")) {
            let right = try nested { parser throws(SyntaxError) in try parser.parseNot() }
            left = try wrap(.and(left, right), at: left.range)
        }
        return left
    }

    private mutating func parseNot() throws(SyntaxError) -> Expression {
        guard current.kind == .name("not") else { return try parseComparison() }
        let range = advance().range
        return Expression(kind: .not(try nested { parser throws(SyntaxError) in try parser.parseNot() }), range: range)
    }

    private mutating func parseComparison() throws(SyntaxError) -> Expression {
        let first = try parseArithmetic(level: 0)
        let range = current.range
        var rest: [(Comparison, Expression)] = []
        while let comparison = skipComparison() {
            rest.append((comparison, try nested { parser throws(SyntaxError) in try parser.parseArithmetic(level: 0) }))
        }
        return rest.isEmpty ? first : try wrap(.comparison(first, rest), at: range)
    }

    private mutating func skipComparison() -> Comparison? {
        if skip(.name("in")) { return .within }
        if skip(.name("not"), .name("in")) { return .notWithin }
        guard case .symbol(let symbol) = current.kind, let comparison = Comparison(rawValue: symbol) else { return nil }
        advance()
        return comparison
    }

    private static let arithmeticLevels: [[Arithmetic]] = [
        [.add, .subtract], [.multiply, .divide, .floorDivide, .remainder], [.power],
    ]

    private mutating func parseArithmetic(level: Int) throws(SyntaxError) -> Expression {
        var left = try parseOperand(level: level)
        while case .symbol(let symbol) = current.kind, let operation = Arithmetic(rawValue: symbol),
            Self.arithmeticLevels[level].contains(operation)
        {
            let range = advance().range
            let right = try nested { parser throws(SyntaxError) in try parser.parseOperand(level: level) }
            left = try wrap(.arithmetic(operation, left, right), at: range)
        }
        return left
    }

    private mutating func parseOperand(level: Int) throws(SyntaxError) -> Expression {
        switch level {
        case 0: try parseConcatenation()
        case 1: try parseArithmetic(level: 2)
        default: try parseFiltersAndTests(on: parseSigned())
        }
    }

    private mutating func parseConcatenation() throws(SyntaxError) -> Expression {
        var parts = [try parseArithmetic(level: 1)]
        let range = current.range
        while skip(.symbol("~")) {
            parts.append(try nested { parser throws(SyntaxError) in try parser.parseArithmetic(level: 1) })
        }
        return parts.count == 1 ? parts[0] : try wrap(.concatenation(parts), at: range)
    }

    private mutating func parseSigned() throws(SyntaxError) -> Expression {
        let isNegative = current.kind == .symbol("-")
        guard isNegative || current.kind == .symbol("+") else { return try parsePostfix(on: parsePrimary()) }
        let range = advance().range
        let operand = try nested { parser throws(SyntaxError) in try parser.parseSigned() }
        return Expression(kind: .sign(isNegative: isNegative, operand), range: range)
    }

    private mutating func parsePrimary() throws(SyntaxError) -> Expression {
        let range = current.range
        let kind: Expression.Kind
        switch current.kind {
        case .name("true"), .name("True"): kind = .literal(.bool(true))
        case .name("false"), .name("False"): kind = .literal(.bool(false))
        case .name("none"), .name("None"), .name("null"): kind = .literal(.none)
        case .name(let name): kind = .variable(name)
        case .int(let number): kind = .literal(.int(number))
        case .double(let number): kind = .literal(.double(number))
        case .string:
            var text = ""
            while case .string(let part) = current.kind {
                text += part
                advance()
            }
            return Expression(kind: .literal(.string(text)), range: range)
        case .symbol("("), .symbol("["), .symbol("{"): return try parseBracketed()
        default: throw expected("a value")
        }
        advance()
        return Expression(kind: kind, range: range)
    }

    private mutating func parseBracketed() throws(SyntaxError) -> Expression {
        let opening = advance()
        var items: [Expression] = []
        switch opening.kind {
        case .symbol("{"):
            var entries: [(key: Expression, value: Expression)] = []
            while try continuesList(closedBy: "}", isFirst: entries.isEmpty) {
                let key = try parseExpression()
                try expect(.symbol(":"))
                entries.append((key, try parseExpression()))
            }
            return Expression(kind: .map(entries), range: opening.range)
        case .symbol("["):
            while try continuesList(closedBy: "]", isFirst: items.isEmpty) { items.append(try parseExpression()) }
        default:
            if skip(.symbol(")")) { break }
            let inner = try parseExpressions()
            try expect(.symbol(")"))
            return inner
        }
        return Expression(kind: .list(items), range: opening.range)
    }

    /// Steps over the comma before the next item, or over the closing bracket. A last comma is allowed.
    mutating func continuesList(closedBy bracket: String, isFirst: Bool) throws(SyntaxError) -> Bool {
        if skip(.symbol(bracket)) { return false }
        guard isFirst || skip(.symbol(",")) else { throw expected("',' or '\(bracket)'") }
        return !skip(.symbol(bracket))
    }

    private mutating func parsePostfix(on base: Expression) throws(SyntaxError) -> Expression {
        var result = base
        while true {
            if skip(.symbol(".")) {
                let range = current.range
                if case .int(let index) = current.kind {
                    let key = Expression(kind: .literal(.int(index)), range: advance().range)
                    result = try wrap(.item(result, key), at: range)
                } else {
                    result = try wrap(.attribute(result, expectName()), at: range)
                }
            } else if current.kind == .symbol("[") {
                result = try parseSubscript(on: result)
            } else if current.kind == .symbol("(") {
                result = try wrap(.call(result, parseArguments()), at: result.range)
            } else {
                return result
            }
        }
    }

    private mutating func parseSubscript(on base: Expression) throws(SyntaxError) -> Expression {
        let range = advance().range
        let start = current.kind == .symbol(":") ? nil : try parseExpression()
        if let start, skip(.symbol("]")) { return try wrap(.item(base, start), at: range) }
        guard skip(.symbol(":")) else { throw expected("']'") }
        let stop = current.kind == .symbol(":") || current.kind == .symbol("]") ? nil : try parseExpression()
        let step = skip(.symbol(":")) && current.kind != .symbol("]") ? try parseExpression() : nil
        try expect(.symbol("]"))
        return try wrap(.slice(base, start: start, stop: stop, step: step), at: range)
    }

    /// The arguments in brackets, if there are brackets.
    private mutating func parseArguments() throws(SyntaxError) -> ArgumentList {
        var arguments = ArgumentList()
        guard skip(.symbol("(")) else { return arguments }
        var count = 0
        while try continuesList(closedBy: ")", isFirst: count == 0) {
            count += 1
            guard count <= Limits.arguments else { throw expected("at most \(Limits.arguments) arguments") }
            if arguments.spreadList == nil, skip(.symbol("*")) {
                arguments.spreadList = try parseExpression()
            } else if arguments.spreadMap == nil, skip(.symbol("**")) {
                arguments.spreadMap = try parseExpression()
            } else if next.kind == .symbol("=") || !arguments.keywords.isEmpty || arguments.spreadList != nil {
                guard next.kind == .symbol("=") else { throw expected("an argument like name=value") }
                let name = try expectName()
                advance()
                arguments.keywords.append((name, try parseExpression()))
            } else {
                arguments.positional.append(try parseExpression())
            }
        }
        return arguments
    }

    private mutating func parseFiltersAndTests(on base: Expression) throws(SyntaxError) -> Expression {
        var result = base
        while true {
            if skip(.symbol("|")) {
                let filter = try parseFilter()
                result = try wrap(.filter(result, filter), at: filter.range)
            } else if skip(.name("is")) {
                let isNegated = skip(.name("not"))
                let test = try parseTest()
                result = try wrap(.test(result, test), at: test.range)
                if isNegated { result = try wrap(.not(result), at: test.range) }
            } else {
                return result
            }
        }
    }

    mutating func parseFilter() throws(SyntaxError) -> NamedCall {
        let range = current.range
        return NamedCall(name: try expectName(), arguments: try parseArguments(), range: range)
    }

    /// A test takes one argument without brackets, as in `n is divisibleby 3`.
    private mutating func parseTest() throws(SyntaxError) -> NamedCall {
        let hasBrackets = next.kind == .symbol("(")
        let test = try parseFilter()
        guard !hasBrackets else { return test }
        switch current.kind {
        case .name(let word) where ["else", "or", "and", "if", "is", "in", "not", "recursive"].contains(word):
            return test
        case .name, .string, .int, .double, .symbol("["), .symbol("{"):
            let argument = try nested { parser throws(SyntaxError) in
                try parser.parsePostfix(on: parser.parsePrimary())
            }
            return NamedCall(name: test.name, arguments: ArgumentList(positional: [argument]), range: test.range)
        default:
            return test
        }
    }
}
