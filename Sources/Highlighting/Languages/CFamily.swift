/// C and the languages that extend it.
extension Tables {
    static let slashComments: [Rule] = [.comment("//"), .comment("/*", to: "*/")]
    static let nestedComments: [Rule] = [.comment("//"), .comment("/*", to: "*/", .nests)]
    static let quotes: [Rule] = [.string("\""), .string("'")]
    private static let cRules: [Rule] = slashComments + quotes + [.on("#", .preprocessor, .lineStart)]

    private static let cKeywords: String = """
        auto break case const continue default do else enum extern for goto if inline register restrict return
        sizeof static struct switch typedef typeof union volatile while _Atomic _Static_assert __attribute__

        """

    private static let cTypes: String = """
        bool char double float int long short signed unsigned void size_t ssize_t ptrdiff_t intptr_t uintptr_t
        int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t wchar_t FILE

        """

    private static let cPlusPlusKeywords: String = """
        alignas alignof catch class co_await co_return co_yield concept const_cast consteval constexpr decltype
        delete dynamic_cast explicit final friend mutable namespace new noexcept operator override private protected
        public reinterpret_cast requires static_assert static_cast template this thread_local throw try typeid
        typename using virtual

        """

    private static let objectiveCKeywords: String = """
        self super in atomic nonatomic strong weak copy assign retain readonly readwrite nullable nonnull _Nullable
        _Nonnull __block __weak __strong __bridge __unsafe_unretained __kindof __typeof IBOutlet IBAction class
        namespace template

        """

    nonisolated(unsafe) static let c: Table = table(
        Syntax(
            rules: cRules,
            keywords: cKeywords,
            types: cTypes,
            constants: "true false NULL nullptr"))

    nonisolated(unsafe) static let cPlusPlus: Table = table(
        Syntax(
            traits: [.calls, .capitalTypes, .digitQuotes],
            rules: cRules + ["R\"", "LR\"", "uR\"", "UR\"", "u8R\""].map { Rule.on($0, .delimitedString) },
            keywords: cKeywords + cPlusPlusKeywords,
            types: cTypes + "string vector map set unordered_map pair unique_ptr shared_ptr",
            constants: "true false NULL nullptr"))

    nonisolated(unsafe) static let objectiveC: Table = table(
        Syntax(
            traits: [.calls, .capitalTypes, .labels],
            rules: cRules + [.string("\"", prefix: "@"), .word(after: "@", .keyword)],
            keywords: cKeywords + objectiveCKeywords,
            types: cTypes + "id instancetype BOOL SEL IMP NSURL",
            constants: "YES NO nil Nil NULL true false"))

    nonisolated(unsafe) static let cSharp: Table = table(
        Syntax(
            traits: .calls,
            rules: cRules + [
                .string("\"\"\"", .multiline), .string("\"\"\"", prefix: "$", [.multiline, .brace]),
                .string("\"", prefix: "$", [.escapes, .brace]), .string("\"", prefix: "@", [.multiline, .doubles]),
                .string("\"", prefix: "$@", [.multiline, .doubles, .brace]),
                .string("\"", prefix: "@$", [.multiline, .doubles, .brace]),
            ],
            keywords: """
                abstract as async await base break case catch checked class const continue default delegate do else
                enum event explicit extern finally fixed for foreach get goto if implicit in init interface internal
                is lock nameof namespace new operator out override params partial private protected public readonly
                record ref return sealed set sizeof stackalloc static struct switch this throw try typeof unchecked
                unsafe using var virtual volatile when where while yield
                """,
            types: """
                bool byte char decimal double dynamic float int long object sbyte short string uint ulong ushort
                void
                """,
            constants: "true false null"))
}
