import Support

/// A TeX formula as one would type it in a line of text: `\frac{a+1}{2} \le x^2` is `(a+1)/2 ≤ x²`.
struct FormulaText {
    private(set) var text: String = ""
    /// Whether it is a matrix or several equations, which read badly on one line.
    private(set) var hasRows: Bool = false
    private var rest: ArraySlice<Unicode.Scalar>

    /// Deeper groups are read as if they had no braces.
    private static let depthLimit: Int = 24

    init(tex: String) {
        rest = Array(tex.unicodeScalars)[...]
        var whole = ""
        while !rest.isEmpty { whole += item(depth: 0) }
        text = whole.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    /// Reads one character, group or command with its arguments.
    private mutating func item(depth: Int) -> String {
        guard let first = rest.popFirst() else { return "" }
        let mayNest = depth < Self.depthLimit
        switch first {
        case "{": return mayNest ? items(until: "}", depth: depth + 1) : ""
        case "}", "$": return ""
        case "~", "&": return " "
        case "^" where mayNest: return Self.script(argument(depth: depth), mark: "^", forms: FormulaSymbols.raised)
        case "_" where mayNest: return Self.script(argument(depth: depth), mark: "_", forms: FormulaSymbols.lowered)
        case "\\": return mayNest ? command(depth: depth) : ""
        default: return String(first)
        }
    }

    private mutating func items(until end: Unicode.Scalar, depth: Int) -> String {
        var text = ""
        while let next = rest.first, next != end { text += item(depth: depth) }
        rest = rest.dropFirst()
        return text
    }

    private mutating func argument(depth: Int) -> String {
        rest = rest.drop { $0.properties.isWhitespace }
        return item(depth: depth + 1)
    }

    private mutating func command(depth: Int) -> String {
        let letters = rest.prefix { $0.isASCII && $0.properties.isAlphabetic }
        let name = String(String.UnicodeScalarView(letters.isEmpty ? rest.prefix(1) : letters))
        rest = rest.dropFirst(max(1, letters.count))
        switch name {
        case "frac", "dfrac", "tfrac", "cfrac":
            let above = Self.grouped(argument(depth: depth))
            return above + "/" + Self.grouped(argument(depth: depth))
        case "binom":
            let above = argument(depth: depth)
            return "C(\(above), \(argument(depth: depth)))"
        case "sqrt":
            let hasDegree = rest.first == "["
            if hasDegree { rest = rest.dropFirst() }
            let degree = hasDegree ? items(until: "]", depth: depth + 1) : ""
            return Self.script(degree, mark: "", forms: FormulaSymbols.raised) + "√"
                + Self.grouped(argument(depth: depth))
        case "mathbb":
            let letter = argument(depth: depth)
            return FormulaSymbols.numberSets[letter] ?? letter
        case "pmod": return " (mod \(argument(depth: depth)))"
        case "begin", "end", "label", "tag", "color", "textcolor", "hspace", "phantom":
            let dropped = argument(depth: depth)
            if name == "begin", dropped == "array" { _ = argument(depth: depth) }
            return ""
        case "left", "right":
            if rest.first == "." { rest = rest.dropFirst() }
            return ""
        case "\\":
            hasRows = true
            return "; "
        default:
            if let symbol = FormulaSymbols.named[name] { return symbol }
            if let accent = FormulaSymbols.accents[name] { return Self.grouped(argument(depth: depth)) + accent }
            if FormulaSymbols.isStyle(name) { return "" }
            // Most other commands are the names of functions, such as `sin`.
            let touchesArgument = !letters.isEmpty && (rest.first == "{" || rest.first == "\\")
            return touchesArgument ? name + " " : name
        }
    }

    private static func grouped(_ part: String) -> String {
        let part = part.trimmed
        let isOneTerm = part.allSatisfy(\.isNumber) || part.dropFirst().allSatisfy { $0.isNumber && !$0.isASCII }
        return isOneTerm ? part : "(\(part))"
    }

    private static func script(_ part: String, mark: String, forms: [Character: Character]) -> String {
        let small = part.compactMap { forms[$0] }
        return small.count == part.count ? String(small) : mark + grouped(part)
    }
}
