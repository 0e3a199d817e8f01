import Foundation

enum NumberFilters {
    static let all: [String: Operation] = [
        "abs": Operation { input, _, render in
            try Arithmetic.multiply.apply(input, .int(number(input).sign == .minus ? -1 : 1), in: render)
        },
        "filesizeformat": Operation(["binary"]) { input, arguments, _ in
            .string(fileSize(try parsed(input) ?? number(input), isBinary: arguments.flag(0, "binary")))
        },
        "float": Operation(["default"], cost: .perCharacter) { input, arguments, _ in
            parsed(input).map(Value.double) ?? arguments[0, "default"] ?? .double(0)
        },
        "int": Operation(["default", "base"], cost: .perCharacter) { input, arguments, _ in
            try integer(input, radix: arguments.integer(1, "base", or: 10)).map(Value.int) ?? arguments[0, "default"]
                ?? .int(0)
        },
        "round": Operation(["precision", "method"], round),
    ]

    private static func number(_ value: Value) throws -> Double {
        guard let number = value.number else { throw CallFailure("expected a number, found \(value.kindName)") }
        return number
    }

    private static func parsed(_ value: Value) -> Double? {
        guard let text = value.string else { return value.number }
        // Swift also reads hexadecimal, and stops at a null.
        return text.utf8.contains { $0 | 0x20 == UInt8(ascii: "x") || $0 == 0 } ? nil : Double(text.stripped())
    }

    private static func integer(_ value: Value, radix: Int) throws -> Int? {
        guard (2...36).contains(radix) else { throw CallFailure("'base' must be from 2 to 36") }
        if let text = value.string?.stripped() {
            let hasPrefix = [2: "0b", 8: "0o", 16: "0x"][radix] == text.prefix(2).lowercased()
            if let number = Int(text.dropFirst(hasPrefix ? 2 : 0), radix: radix) { return number }
        }
        return value.integer ?? parsed(value).flatMap { Int(exactly: $0.rounded(.towardZero)) }
    }

    private static func round(_ input: Value, _ arguments: Arguments, _ render: Render) throws -> Value {
        let value = try number(input)
        let precision = max(-300, min(300, try arguments.integer(0, "precision", or: 0)))
        let scale = pow(10, Double(abs(precision)))
        func rounded(_ rule: FloatingPointRoundingRule) -> Double {
            precision < 0 ? (value / scale).rounded(rule) * scale : (value * scale).rounded(rule) / scale
        }
        try render.spend(4 + abs(precision) / 4)
        // Python rounds up and down by way of an integer, which has no negative zero; adding zero drops it here.
        switch arguments.given(1, "method")?.string ?? "common" {
        case "ceil": return .double(rounded(.up) + 0)
        case "floor": return .double(rounded(.down) + 0)
        case "common":
            if !input.isDouble, let whole = precision < 0 ? Int(exactly: rounded(.toNearestOrEven)) : input.integer {
                return .int(whole)
            }
            if precision <= 0 { return .double(rounded(.toNearestOrEven)) }
            return .double(Double(printed(value, as: "f", precision: precision)) ?? value)
        default: throw CallFailure("'method' must be 'common', 'ceil' or 'floor'")
        }
    }

    private static func fileSize(_ bytes: Double, isBinary: Bool) -> String {
        let base = isBinary ? 1024.0 : 1000.0
        if bytes == 1 { return "1 Byte" }
        if bytes < base { return printed(bytes.rounded(.towardZero), as: "f", precision: 0) + " Bytes" }
        let prefixes = [isBinary ? "K" : "k", "M", "G", "T", "P", "E", "Z", "Y"]
        let index = prefixes.indices.first { bytes < pow(base, Double($0 + 2)) } ?? prefixes.count - 1
        let size = printed(bytes / pow(base, Double(index + 1)), as: "f", precision: 1)
        return "\(size) \(prefixes[index])\(isBinary ? "iB" : "B")"
    }
}
