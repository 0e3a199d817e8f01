import Foundation

/// Python's operators, on 64-bit numbers.
enum Arithmetic: String {
    case add = "+"
    case subtract = "-"
    case multiply = "*"
    case divide = "/"
    case floorDivide = "//"
    case remainder = "%"
    case power = "**"

    static let overflow: CallFailure = CallFailure("the result is too large for a number")
    private static let divisionByZero = CallFailure("cannot divide by zero")

    func apply(_ left: Value, _ right: Value, in render: Render) throws -> Value {
        if !left.isDouble, !right.isDouble, let left = left.integer, let right = right.integer {
            return try apply(left, right)
        }
        if let left = left.number, let right = right.number { return .double(try apply(left, right)) }
        guard let result = try applyToSequences(left, right, in: render) else {
            let joinsText = self == .add && (left.string != nil || right.string != nil)
            throw CallFailure(
                "cannot use '\(rawValue)' on \(left.kindName) and \(right.kindName)",
                help: joinsText ? "join text with '~'" : nil)
        }
        return try render.admit(result)
    }

    private func apply(_ left: Int, _ right: Int) throws -> Value {
        func checked(_ result: (partialValue: Int, overflow: Bool)) throws -> Int {
            guard !result.overflow else { throw Self.overflow }
            return result.partialValue
        }
        switch self {
        case .add: return .int(try checked(left.addingReportingOverflow(right)))
        case .subtract: return .int(try checked(left.subtractingReportingOverflow(right)))
        case .multiply: return .int(try checked(left.multipliedReportingOverflow(by: right)))
        case .floorDivide, .remainder:
            guard right != 0 else { throw Self.divisionByZero }
            let rest = right == -1 ? 0 : left % right
            let roundsDown = rest != 0 && (rest < 0) != (right < 0)
            if self == .remainder { return .int(roundsDown ? rest + right : rest) }
            return .int(try checked(left.dividedReportingOverflow(by: right)) - (roundsDown ? 1 : 0))
        case .power where right >= 0:
            // Past 64, only the exponent's parity matters to the bases that do not overflow.
            let exponent = min(right, 64 + right % 2)
            return .int(
                try (0..<exponent).reduce(1) { result, _ in try checked(result.multipliedReportingOverflow(by: left)) })
        case .divide, .power: return .double(try apply(Double(left), Double(right)))
        }
    }

    private func apply(_ left: Double, _ right: Double) throws -> Double {
        switch self {
        case .add: return left + right
        case .subtract: return left - right
        case .multiply: return left * right
        case .power:
            guard left != 0 || right >= 0 else { throw Self.divisionByZero }
            let result = pow(left, right)
            guard !result.isInfinite else { throw Self.overflow }
            return result
        case .divide, .floorDivide, .remainder:
            guard right != 0 else { throw Self.divisionByZero }
            if self == .divide { return left / right }
            let rest = left.truncatingRemainder(dividingBy: right)
            let roundsDown = rest != 0 && (rest < 0) != (right < 0)
            if self == .remainder { return roundsDown ? rest + right : Double(signOf: right, magnitudeOf: rest) }
            let quotient = ((left - rest) / right).rounded() - (roundsDown ? 1 : 0)
            return quotient == 0 ? Double(signOf: left / right, magnitudeOf: 0) : quotient
        }
    }

    private func applyToSequences(_ left: Value, _ right: Value, in render: Render) throws -> Value? {
        switch self {
        case .add where left.string != nil && right.string != nil:
            return try Value.joining([left, right], in: render)
        case .add:
            guard let left = left.listItems, let right = right.listItems else { return nil }
            return .list(Array(left) + right)
        case .multiply:
            return try Self.repeating(left, times: right) ?? Self.repeating(right, times: left)
        case .remainder where left.string != nil:
            return try PercentFormat.apply(left, to: right, in: render)
        default:
            return nil
        }
    }

    private static func repeating(_ value: Value, times: Value) throws -> Value? {
        guard !times.isDouble, let wanted = times.integer else { return nil }
        let count = max(0, min(wanted, Limits.stringBytes + 1))
        if let text = value.string {
            try Limits.checkString(bytes: text.utf8.count * count)
            return value.withText(text.isEmpty ? "" : String(repeating: text, count: count))
        }
        guard let items = value.listItems else { return nil }
        try Limits.checkList(count: items.count * count)
        return .list((0..<items.count * count).map { items[$0 % items.count] })
    }
}

extension Value {
    /// The values' text end to end. If any is safe markup, the result is too, and the others are escaped.
    static func joining(_ values: [Value], separator: Value = .undefined, in render: Render) throws -> Value {
        let isMarkup = separator.isHTML || values.contains(where: \.isHTML)
        let separator = try render.text(of: separator, asMarkup: isMarkup)
        var result = ""
        for (index, value) in values.enumerated() {
            if index > 0 { result += separator }
            result += try render.text(of: value, asMarkup: isMarkup)
            try Limits.checkString(bytes: result.utf8.count)
        }
        return isMarkup ? .html(result) : .string(result)
    }
}
