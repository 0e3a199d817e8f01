/// Compiled languages outside the C family.
extension Tables {
    nonisolated(unsafe) static let swift: Table = table(
        Syntax(
            rules: nestedComments + [
                .string("\"", [.escapes, .backslashParen]), .string("\"\"\"", [.escapes, .backslashParen, .multiline]),
                .on("#", .hashedString, [.escapes, .backslashParen]), .word(after: "#", .directive),
                .word(after: "@", .directive), .on("$", .variable),
            ],
            keywords: """
                actor any as associatedtype async await borrowing break case catch class consuming continue
                convenience default defer deinit didSet do dynamic else enum extension fallthrough fileprivate final
                for get guard if import in indirect infix init inout internal is lazy let mutating nonisolated
                nonmutating open operator override package private protocol public repeat required rethrows return
                self set some static struct subscript super switch throw throws try typealias unowned var weak where
                while willSet
                """,
            definers: "func",
            types: "URL UUID",
            constants: "true false nil"))

    nonisolated(unsafe) static let java: Table = table(
        Syntax(
            rules: slashComments + quotes + [
                .string("\"\"\"", [.escapes, .multiline]), .word(after: "@", .directive),
            ],
            wordStarts: "$",
            keywords: """
                abstract assert break case catch class continue default do else enum extends final finally for if
                implements import instanceof interface native new package permits private protected public record
                return sealed static super switch synchronized this throw throws transient try var volatile while
                yield
                """,
            types: "boolean byte char double float int long short void",
            constants: "true false null"))

    nonisolated(unsafe) static let kotlin: Table = table(
        Syntax(
            rules: nestedComments + [
                .string("'"), .string("\"", [.escapes, .dollarName, .dollarBrace]),
                .string("\"\"\"", [.multiline, .dollarName, .dollarBrace]), .word(after: "@", .directive),
            ],
            keywords: """
                abstract annotation as break by catch class companion const constructor continue crossinline data do
                else enum external final finally for if import in infix init inline inner interface internal is
                lateinit noinline object open operator out override package private protected public reified return
                sealed super suspend tailrec this throw try typealias val var vararg when where while
                """,
            definers: "fun",
            constants: "true false null"))

    nonisolated(unsafe) static let groovy: Table = table(
        Syntax(
            rules: slashComments + [
                .string("'"), .string("'''", [.escapes, .multiline]),
                .string("\"", [.escapes, .dollarName, .dollarBrace]),
                .string("\"\"\"", [.escapes, .multiline, .dollarName, .dollarBrace]), .word(after: "@", .directive),
            ],
            keywords: """
                as assert break case catch class continue def default else enum extends final finally for if
                implements import in instanceof interface new package private protected public return static super
                switch this throw trait try while
                """,
            types: "boolean byte char double float int long short void",
            constants: "true false null"))

    nonisolated(unsafe) static let go: Table = table(
        Syntax(
            traits: .calls,
            rules: slashComments + quotes + [.string("`", .multiline)],
            keywords: """
                break case chan const continue default defer else fallthrough for go goto if import interface map
                package range return select struct switch type var
                """,
            definers: "func",
            types: """
                any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune
                string uint uint8 uint16 uint32 uint64 uintptr
                """,
            constants: "true false nil iota"))

    nonisolated(unsafe) static let rust: Table = table(
        Syntax(
            rules: nestedComments + [
                .string("\"", [.escapes, .multiline]), .string("\"", prefix: "b", [.escapes, .multiline]),
                .string("\"", prefix: "r", .multiline), .string("\"", prefix: "br", .multiline),
                .on("r#", .hashedString, .multiline), .on("br#", .hashedString, .multiline), .on("'", .character),
                .on("b'", .character), .word(after: "'", .variable), .word(after: "#[", .directive),
                .word(after: "#![", .directive),
            ],
            wordParts: "!",
            keywords: """
                as async await break const continue crate dyn else enum extern for if impl in let loop match mod
                move mut pub ref return self static struct super trait type union unsafe use where while
                """,
            definers: "fn",
            types: "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize",
            constants: "true false"))

    private static let dartStrings: [Rule] = ["\"", "'", "\"\"\"", "'''"].flatMap { (quote: String) -> [Rule] in
        let lines: Rule.Options = quote.utf8.count == 3 ? .multiline : []
        return [
            .string(quote, lines.union([.escapes, .dollarName, .dollarBrace])), .string(quote, prefix: "r", lines),
        ]
    }

    nonisolated(unsafe) static let dart: Table = table(
        Syntax(
            rules: nestedComments + dartStrings + [.word(after: "@", .directive)],
            keywords: """
                abstract as assert async await break case catch class const continue covariant default do else enum
                export extends extension external factory final finally for get if implements import in is late
                library mixin new on operator part required rethrow return sealed set static super switch this throw
                try typedef var when while with yield
                """,
            types: "bool double dynamic int num void",
            constants: "true false null"))
}
