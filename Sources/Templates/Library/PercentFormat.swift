import Foundation

/// Python's `%` formatting, behind the `format` filter and the `%` operator.
struct PercentFormat {
    private var rest: Substring.UnicodeScalarView
    private var flags = ""
    private var width = 0
    private var precision: Int?

    /// `values` is a list of arguments, a map for `%(name)s`, or the only argument.
    static func apply(_ template: Value, to values: Value, in render: Render) throws -> Value {
        let text = try render.text(of: template)
        try render.spend(text.utf8.count)
        var format = PercentFormat(rest: text[...].unicodeScalars)
        var pending = if case .list(let items) = values { items[...] } else { [values][...] }
        var result = ""
        while let scalar = format.rest.popFirst() {
            guard scalar == "%", !format.skip("%") else {
                result.unicodeScalars.append(scalar)
                continue
            }
            guard let value = try format.key().map({ try values.asMap()[$0] }) ?? pending.popFirst() else {
                throw CallFailure("the format has more fields than there are values")
            }
            try format.readOptions()
            result += try format.field(value, asMarkup: template.isHTML, in: render)
            try render.spend(8 + (format.precision ?? 0))
            try Limits.checkString(bytes: result.utf8.count)
        }
        if case .map = values { pending = [] }
        guard pending.isEmpty else { throw CallFailure("the format has fewer fields than there are values") }
        return template.withText(result)
    }

    private mutating func skip(_ scalar: Unicode.Scalar) -> Bool {
        rest.first == scalar && rest.popFirst() != nil
    }

    private mutating func take(while matches: (Unicode.Scalar) -> Bool) -> String {
        let taken = rest.prefix(while: matches)
        rest = rest[taken.endIndex...]
        return String(taken)
    }

    private mutating func key() -> String? {
        guard skip("(") else { return nil }
        defer { _ = skip(")") }
        return take { $0 != ")" }
    }

    private mutating func readOptions() throws {
        flags = take { "-+ 0".unicodeScalars.contains($0) }
        width = try number()
        precision = skip(".") ? try number() : nil
    }

    private mutating func number() throws -> Int {
        let digits = take { $0 >= "0" && $0 <= "9" }
        guard digits.utf8.count <= 4 else { throw CallFailure("a format's width and precision can be at most 9999") }
        return Int(digits) ?? 0
    }

    private mutating func field(_ value: Value, asMarkup: Bool, in render: Render) throws -> String {
        guard let conversion = rest.popFirst() else { throw CallFailure("the format ends in the middle of a field") }
        switch conversion {
        case "s", "r":
            let text = try render.text(of: conversion == "r" ? .string(value.literal) : value, asMarkup: asMarkup)
            try render.spend(text.utf8.count / 4)
            return try padded(precision.map { String(text.unicodeScalars.prefix($0)) } ?? text)
        case "d", "i", "x", "X", "o":
            guard let number = value.integer ?? value.number.flatMap({ Int(exactly: $0.rounded(.towardZero)) }) else {
                break
            }
            let radix = conversion == "o" ? 8 : conversion == "x" || conversion == "X" ? 16 : 10
            let digits = String(number.magnitude, radix: radix, uppercase: conversion == "X")
            let zeros = try TextFilters.padding("0", count: (precision ?? 0) - digits.utf8.count)
            return try signed(zeros + digits, isNegative: number < 0)
        case "f", "F", "e", "E", "g", "G":
            guard let number = value.number else { break }
            return try signed(
                printed(abs(number), as: conversion, precision: precision ?? 6), isNegative: number.sign == .minus)
        default:
            throw CallFailure(
                "'%\(conversion)' is not a format", help: "use %s, %d, %f, %e, %g, %x or %o, or %% for a percent sign")
        }
        throw CallFailure("'%\(conversion)' needs a number, found \(value.kindName)")
    }

    private func signed(_ digits: String, isNegative: Bool) throws -> String {
        let sign = isNegative ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : ""
        guard flags.contains("0"), !flags.contains("-") else { return try padded(sign + digits) }
        return try sign + TextFilters.padding("0", count: width - sign.utf8.count - digits.utf8.count) + digits
    }

    private func padded(_ text: String) throws -> String {
        let padding = try TextFilters.padding(count: width - text.unicodeScalars.count)
        return flags.contains("-") ? text + padding : padding + text
    }
}

/// A number as C's `printf` writes it, which rounds its exact value as Python does.
func printed(_ number: Double, as conversion: Unicode.Scalar, precision: Int) -> String {
    // The largest double has 309 digits before the point.
    let capacity = precision + 320
    return String(unsafeUninitializedCapacity: capacity) { buffer in
        buffer.withMemoryRebound(to: CChar.self) { characters in
            Int(withVaList([number]) { vsnprintf(characters.baseAddress, capacity, "%.\(precision)\(conversion)", $0) })
        }
    }
}
