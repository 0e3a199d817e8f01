import Support

/// Text, output and tags.
extension Parser {
    private typealias Tag = (name: String, range: Range<Int>)

    private static let openingTags = [
        "autoescape", "block", "break", "cache", "call", "continue", "do", "extends", "filter", "for", "from", "if",
        "import",
        "include", "macro", "raw", "set", "with",
    ]
    private static let closingTags = [
        "elif", "else", "elseif", "endautoescape", "endblock", "endcache", "endcall", "endfilter", "endfor", "endif",
        "endmacro",
        "endraw", "endset", "endwith",
    ]

    mutating func parseTemplate() throws(SyntaxError) -> [Statement] {
        try parseStatements(in: nil, until: []).body
    }

    /// Parses up to one of `closers`, and steps over its name.
    private mutating func parseStatements(
        in opener: Tag?, until closers: [String]
    ) throws(SyntaxError) -> (body: [Statement], closer: String) {
        var body: [Statement] = []
        while true {
            let token = advance()
            switch token.kind {
            case .text(let text):
                body.append(Statement(kind: .text(text), range: token.range))
            case .outputStart:
                let value = try parseExpressions()
                try expect(.outputEnd)
                body.append(Statement(kind: .output(value), range: value.range))
            case .tagStart:
                let range = current.range
                let tag = (name: try expectName(), range: range)
                if closers.contains(tag.name) { return (body, tag.name) }
                let kind = try nested { parser throws(SyntaxError) in try parser.parseTag(tag, in: opener) }
                try expect(.tagEnd)
                body.append(Statement(kind: kind, range: range))
            default:
                guard let opener else { return (body, "") }
                throw SyntaxError(
                    message: "this '\(opener.name)' is never closed", range: opener.range,
                    help: "close it with '{% end\(opener.name) %}'")
            }
        }
    }

    /// Parses from the end of an opening tag to its closing tag, or to one of `others`.
    private mutating func parseBody(
        of tag: Tag, orUntil others: [String] = []
    ) throws(SyntaxError) -> (body: [Statement], closer: String) {
        try expect(.tagEnd)
        return try parseStatements(in: tag, until: others + ["end" + tag.name])
    }

    private mutating func parseTag(_ tag: Tag, in opener: Tag?) throws(SyntaxError) -> Statement.Kind {
        switch tag.name {
        case "if": try parseIf(tag)
        case "for": try parseFor(tag)
        case "set": try parseSet(tag)
        case "with": try parseWith(tag)
        case "block": try parseBlock(tag)
        case "macro": try parseMacro(tag)
        case "cache": try parseCache(tag)
        case "call": try parseCall(tag)
        case "autoescape": try parseAutoescape(tag)
        case "include": try parseInclude()
        case "import": try parseImport()
        case "from": try parseFromImport()
        case "filter": .filter(try [parseFilter()] + parseFilters(), body: try parseBody(of: tag).body)
        case "extends": .extends(try parseExpression())
        case "do": .evaluate(try parseExpressions())
        case "break": .jump(.leaveLoop)
        case "continue": .jump(.nextItem)
        default: throw Self.misplaced(tag, in: opener)
        }
    }

    private static func misplaced(_ tag: Tag, in opener: Tag?) -> SyntaxError {
        guard closingTags.contains(tag.name) else {
            return SyntaxError(
                message: "unknown tag '\(tag.name)'", range: tag.range,
                help: suggestion(for: tag.name, in: openingTags + closingTags))
        }
        return SyntaxError(
            message: "unexpected '\(tag.name)'", range: tag.range,
            help: opener.map { "close the open '\($0.name)' first, with '{% end\($0.name) %}'" }
                ?? "no tag is open here")
    }

    private mutating func parseIf(_ tag: Tag) throws(SyntaxError) -> Statement.Kind {
        var branches: [(condition: Expression, body: [Statement])] = []
        while true {
            let condition = try parseExpressions()
            let (body, closer) = try parseBody(of: tag, orUntil: ["elif", "elseif", "else"])
            branches.append((condition, body))
            if closer == "endif" { return .branches(branches, otherwise: []) }
            if closer == "else" { return .branches(branches, otherwise: try parseBody(of: tag).body) }
        }
    }

    private mutating func parseFor(_ tag: Tag) throws(SyntaxError) -> Statement.Kind {
        let target = try parseTarget()
        try expect(.name("in"))
        let items = try parseExpressions(allowsConditional: false)
        let condition = skip(.name("if")) ? try parseExpression() : nil
        let isRecursive = skip(.name("recursive"))
        let (body, closer) = try parseBody(of: tag, orUntil: ["else"])
        let otherwise = closer == "else" ? try parseBody(of: tag).body : []
        return .loop(
            ForLoop(
                target: target, items: items, condition: condition, isRecursive: isRecursive, body: body,
                otherwise: otherwise))
    }

    private mutating func parseTarget() throws(SyntaxError) -> Target {
        var targets: [Target] = []
        repeat {
            if skip(.symbol("(")) {
                targets.append(try nested { parser throws(SyntaxError) in try parser.parseTarget() })
                try expect(.symbol(")"))
            } else {
                targets.append(.variable(try expectName()))
            }
        } while skip(.symbol(","))
        return targets.count == 1 ? targets[0] : .unpacked(targets)
    }

    private mutating func parseSet(_ tag: Tag) throws(SyntaxError) -> Statement.Kind {
        var target = try parseTarget()
        if case .variable(let owner) = target, skip(.symbol(".")) { target = .attribute(of: owner, try expectName()) }
        if skip(.symbol("=")) { return .set(target, try parseExpressions()) }
        return .capture(target, filters: try parseFilters(), body: try parseBody(of: tag).body)
    }

    private mutating func parseFilters() throws(SyntaxError) -> [NamedCall] {
        var filters: [NamedCall] = []
        while skip(.symbol("|")) { filters.append(try parseFilter()) }
        return filters
    }

    private mutating func parseWith(_ tag: Tag) throws(SyntaxError) -> Statement.Kind {
        var assignments: [(target: Target, value: Expression)] = []
        while current.kind != .tagEnd {
            if !assignments.isEmpty { try expect(.symbol(",")) }
            let target = try parseTarget()
            try expect(.symbol("="))
            assignments.append((target, try parseExpression()))
        }
        return .with(assignments, body: try parseBody(of: tag).body)
    }

    private mutating func parseBlock(_ tag: Tag) throws(SyntaxError) -> Statement.Kind {
        let name = try expectName()
        let isScoped = skip(.name("scoped"))
        let isRequired = skip(.name("required"))
        let body = try parseBody(of: tag).body
        _ = skip(.name(name))
        return .block(name, isScoped: isScoped, isRequired: isRequired, body: body)
    }

    private mutating func parseParameters() throws(SyntaxError) -> [(name: String, fallback: Expression?)] {
        var parameters: [(name: String, fallback: Expression?)] = []
        guard skip(.symbol("(")) else { return [] }
        while try continuesList(closedBy: ")", isFirst: parameters.isEmpty) {
            guard parameters.count < Limits.arguments else { throw expected("at most \(Limits.arguments) parameters") }
            let range = current.range
            let name = try expectName()
            guard !parameters.contains(where: { $0.name == name }) else {
                throw SyntaxError(message: "there are two parameters named '\(name)'", range: range)
            }
            parameters.append((name, skip(.symbol("=")) ? try parseExpression() : nil))
        }
        return parameters
    }

    private mutating func parseMacro(_ tag: Tag) throws(SyntaxError) -> Statement.Kind {
        let macro = try MacroDefinition(
            name: expectName(), parameters: parseParameters(), body: parseBody(of: tag).body)
        _ = skip(.name(macro.name))
        return .macro(macro)
    }

    private mutating func parseCall(_ tag: Tag) throws(SyntaxError) -> Statement.Kind {
        let parameters = try parseParameters()
        let call = try parseExpression()
        guard case .call(let callee, let arguments) = call.kind else {
            throw SyntaxError(
                message: "expected a call to a macro", range: call.range, help: "write '{% call name() %}'")
        }
        let caller = MacroDefinition(name: "caller", parameters: parameters, body: try parseBody(of: tag).body)
        return .call(callee, arguments, caller: caller)
    }

    private mutating func parseCache(_ tag: Tag) throws(SyntaxError) -> Statement.Kind {
        guard current.kind != .tagEnd else { return .cache(keys: [], body: try parseBody(of: tag).body) }
        var keys = [try parseExpression()]
        while skip(.symbol(",")) { keys.append(try parseExpression()) }
        return .cache(keys: keys, body: try parseBody(of: tag).body)
    }

    private mutating func parseAutoescape(_ tag: Tag) throws(SyntaxError) -> Statement.Kind {
        let setting = try parseExpression()
        guard case .literal(.bool(let escapes)) = setting.kind else {
            throw SyntaxError(message: "expected 'true' or 'false'", range: setting.range)
        }
        return .autoescape(escapes, body: try parseBody(of: tag).body)
    }

    private mutating func parseContextChoice() -> Bool? {
        if skip(.name("with"), .name("context")) { return true }
        return skip(.name("without"), .name("context")) ? false : nil
    }

    private mutating func parseInclude() throws(SyntaxError) -> Statement.Kind {
        .include(
            try parseExpression(), ignoresMissing: skip(.name("ignore"), .name("missing")),
            withContext: parseContextChoice() ?? true)
    }

    private mutating func parseImport() throws(SyntaxError) -> Statement.Kind {
        let template = try parseExpression()
        try expect(.name("as"))
        return .importModule(template, alias: try expectName(), withContext: parseContextChoice() ?? false)
    }

    private mutating func parseFromImport() throws(SyntaxError) -> Statement.Kind {
        let template = try parseExpression()
        try expect(.name("import"))
        var names: [(name: String, alias: String)] = []
        repeat {
            let name = try expectName()
            names.append((name, skip(.name("as")) ? try expectName() : name))
        } while skip(.symbol(","))
        return .importNames(template, names, withContext: parseContextChoice() ?? false)
    }
}
