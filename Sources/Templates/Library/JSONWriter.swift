import Support

/// Writes JSON that is safe inside `<script>` and inside an attribute in single quotes.
struct JSONWriter {
    private let render: Render
    private let indent: Int?
    /// Python's way: keys sorted, a space after each comma and colon, and nothing but ASCII.
    private let isPythonStyle: Bool
    private var bytes: [UInt8] = []

    init(render: Render, indent: Int?, isPythonStyle: Bool) {
        self.render = render
        self.indent = indent
        self.isPythonStyle = isPythonStyle
    }

    var text: String { String(utf8: bytes) }

    mutating func write(_ value: Value, depth: Int = 0) throws {
        guard depth <= Limits.valueDepth else { throw CallFailure("this value is nested too deeply to write as JSON") }
        try render.spend(2)
        switch value {
        case .undefined, .none: bytes += "null".utf8
        case .bool(let flag): bytes += String(flag).utf8
        case .double(let number) where !number.isFinite: bytes += "null".utf8
        case .int, .double: bytes += value.text.utf8
        case .string(let text), .html(let text): try write(string: text)
        case .list(let items): try write(items.map { (nil, $0) }, brackets: ("[", "]"), depth: depth)
        case .map(let map):
            var pairs = map.pairs
            if isPythonStyle { pairs.sort { $0.0.utf8.lexicographicallyPrecedes($1.0.utf8) } }
            try write(pairs, brackets: ("{", "}"), depth: depth)
        case .object(let object):
            if let stand = object.jsonValue { return try write(stand, depth: depth + 1) }
            if object.itemCount != nil { return try write(.list(object.items), depth: depth) }
            guard let text = object.text else {
                throw CallFailure("cannot write this object as JSON", help: "put the attributes that you need in a map")
            }
            try write(string: text)
        case .engine: throw CallFailure("cannot write \(value.kindName) as JSON")
        }
        try Limits.checkString(bytes: bytes.count)
    }

    private mutating func write(_ members: [(String?, Value)], brackets: (String, String), depth: Int) throws {
        bytes += brackets.0.utf8
        for (index, (key, value)) in members.enumerated() {
            if index > 0 { bytes += (isPythonStyle && indent == nil ? ", " : ",").utf8 }
            try startLine(depth: depth + 1)
            if let key {
                try write(string: key)
                bytes += (isPythonStyle || indent != nil ? ": " : ":").utf8
            }
            try write(value, depth: depth + 1)
        }
        if !members.isEmpty { try startLine(depth: depth) }
        bytes += brackets.1.utf8
    }

    private mutating func startLine(depth: Int) throws {
        guard let indent else { return }
        bytes += try ("\n" + TextFilters.padding(count: indent * depth)).utf8
        try Limits.checkString(bytes: bytes.count)
    }

    private mutating func write(string: String) throws {
        bytes.append(UInt8(ascii: "\""))
        for scalar in string.unicodeScalars {
            switch scalar {
            case "\"", "\\": bytes += [UInt8(ascii: "\\"), UInt8(ascii: scalar)]
            case "\n": bytes += "\\n".utf8
            case "\r": bytes += "\\r".utf8
            case "\t": bytes += "\\t".utf8
            case "\u{8}": bytes += "\\b".utf8
            case "\u{c}": bytes += "\\f".utf8
            case "\0"..<" ", "<", ">", "&", "'", "\u{7f}", "\u{2028}", "\u{2029}": try write(escaped: scalar)
            case _ where scalar.isASCII: bytes.append(UInt8(ascii: scalar))
            case _ where isPythonStyle: try write(escaped: scalar)
            default: bytes += scalar.utf8
            }
        }
        bytes.append(UInt8(ascii: "\""))
    }

    private mutating func write(escaped scalar: Unicode.Scalar) throws {
        try render.spend(2)
        for unit in scalar.utf16 { bytes += ("\\u" + unit.hex(digits: 4)).utf8 }
    }
}
