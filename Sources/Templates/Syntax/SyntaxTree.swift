struct Expression {
    indirect enum Kind {
        case literal(Value)
        case variable(String)
        case list([Expression])
        case map([(key: Expression, value: Expression)])
        case attribute(Expression, String)
        case item(Expression, Expression)
        case slice(Expression, start: Expression?, stop: Expression?, step: Expression?)
        case call(Expression, ArgumentList)
        case filter(Expression, NamedCall)
        case test(Expression, NamedCall)
        case not(Expression)
        case arithmetic(Arithmetic, Expression, Expression)
        case sign(isNegative: Bool, Expression)
        case concatenation([Expression])
        case comparison(Expression, [(Comparison, Expression)])
        case and(Expression, Expression)
        case or(Expression, Expression)
        case conditional(Expression, then: Expression, otherwise: Expression?)
    }

    let kind: Kind
    /// The bytes that an error points at: the operator or the name, not the whole expression.
    let range: Range<Int>
}

struct ArgumentList {
    var positional: [Expression] = []
    var keywords: [(name: String, value: Expression)] = []
    /// `*list`
    var spreadList: Expression?
    /// `**map`
    var spreadMap: Expression?
}

/// The use of a filter or a test.
struct NamedCall {
    let name: String
    let arguments: ArgumentList
    let range: Range<Int>
}

/// What `set`, `for` and `with` assign to.
enum Target {
    case variable(String)
    case unpacked([Target])
    case attribute(of: String, String)

    var variables: [String] {
        switch self {
        case .variable(let name): [name]
        case .unpacked(let targets): targets.flatMap(\.variables)
        case .attribute: []
        }
    }
}

struct MacroDefinition {
    let name: String
    let parameters: [(name: String, fallback: Expression?)]
    let body: [Statement]
}

struct ForLoop {
    let target: Target
    let items: Expression
    let condition: Expression?
    let isRecursive: Bool
    let body: [Statement]
    let otherwise: [Statement]
}

struct Statement {
    indirect enum Kind {
        case text(String)
        case output(Expression)
        case evaluate(Expression)
        case branches([(condition: Expression, body: [Statement])], otherwise: [Statement])
        case loop(ForLoop)
        case jump(Flow)
        case set(Target, Expression)
        case capture(Target, filters: [NamedCall], body: [Statement])
        case with([(target: Target, value: Expression)], body: [Statement])
        case filter([NamedCall], body: [Statement])
        case cache(keys: [Expression], body: [Statement])
        case autoescape(Bool, body: [Statement])
        case macro(MacroDefinition)
        case call(Expression, ArgumentList, caller: MacroDefinition)
        case block(String, isScoped: Bool, isRequired: Bool, body: [Statement])
        case extends(Expression)
        case include(Expression, ignoresMissing: Bool, withContext: Bool)
        case importModule(Expression, alias: String, withContext: Bool)
        case importNames(Expression, [(name: String, alias: String)], withContext: Bool)
    }

    let kind: Kind
    let range: Range<Int>

    /// The variables that this statement sets in the scope that holds it.
    var assignedVariables: [String] {
        switch kind {
        case .set(let target, _), .capture(let target, _, _): target.variables
        case .macro(let definition): [definition.name]
        case .importModule(_, let alias, _): [alias]
        case .importNames(_, let names, _): names.map(\.alias)
        case .branches(let branches, let otherwise): (branches.flatMap(\.body) + otherwise).flatMap(\.assignedVariables)
        default: []
        }
    }
}
