import Support

/// toml++ puts no bound on the parts of a dotted key, and overflows the stack on enough of them. So nesting is
/// measured roughly before it gets the text.
enum TOMLNesting {
    /// The offset at which dots and brackets first nest deeper than any document within the limit does.
    static func firstExcess(in text: ArraySlice<UInt8>) -> Int? {
        var rest = text
        var enclosing: [Int] = []
        var depth = 0
        while let byte = rest.popFirst() {
            switch byte {
            case "#": rest = rest.drop { $0 != "\n" }
            case "\"", "'": skipString(openedBy: byte, in: &rest)
            case ".": depth += 1
            case ",", "\n": depth = enclosing.last ?? 0
            case "[", "{":
                depth += 1
                enclosing.append(depth)
            case "]", "}": depth = (enclosing.popLast() ?? 1) - 1
            default: break
            }
            if depth > NodeBuilder.depthLimit + 2 { return rest.startIndex - 1 }
        }
        return nil
    }

    private static func skipString(openedBy quote: UInt8, in rest: inout ArraySlice<UInt8>) {
        let pair = [quote, quote]
        let isMultiline = rest.starts(with: pair)
        if isMultiline { rest = rest.dropFirst(2) }
        while let byte = rest.popFirst() {
            if byte == "\\", quote == "\"" {
                rest = rest.dropFirst()
            } else if byte == quote, !isMultiline {
                return
            } else if byte == quote, rest.starts(with: pair) {
                rest = rest.drop { $0 == quote }
                return
            }
        }
    }
}
