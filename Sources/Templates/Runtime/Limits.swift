/// What bounds the time, memory and stack that a template can take. `docs/limits.md` lists them for users.
enum Limits {
    static let sourceBytes: Int = 1 << 20
    static let syntaxDepth: Int = 128
    /// In one call, and in one macro's definition.
    static let arguments: Int = 255
    /// The syntax depths of all the macros, blocks and templates that are running, added up.
    static let callDepth: Int = 1_500
    static let valueDepth: Int = 128
    /// A step is one node of the syntax tree run, one item of a list handled, or `bytesPerStep` of text copied.
    static let steps: Int = 10_000_000
    static let bytesPerStep: Int = 16
    static let stringBytes: Int = 16 << 20
    static let listItems: Int = 1_000_000
    static let outputBytes: Int = 64 << 20

    static func checkString(bytes: Int) throws {
        if bytes > stringBytes { throw CallFailure("this makes a string of more than \(stringBytes >> 20) MB") }
    }

    static func checkList(count: Int) throws {
        if count > listItems { throw CallFailure("this makes a list of more than \(listItems) items") }
    }
}
