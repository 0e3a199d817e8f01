/// What bounds the time, memory and stack that a template can take. `docs/templates.md` lists them for users.
enum Limits {
    static let sourceBytes = 1 << 20
    static let syntaxDepth = 128
    /// In one call, and in one macro's definition.
    static let arguments = 255
    /// The syntax depths of all the macros, blocks and templates that are running, added up.
    static let callDepth = 1_500
    static let valueDepth = 128
    /// A step is one node of the syntax tree run, one item of a list handled, or `bytesPerStep` of text copied.
    static let steps = 10_000_000
    static let bytesPerStep = 16
    static let stringBytes = 16 << 20
    static let listItems = 1_000_000
    static let outputBytes = 64 << 20

    static func checkString(bytes: Int) throws {
        if bytes > stringBytes { throw CallFailure("this makes a string of more than \(stringBytes >> 20) MB") }
    }

    static func checkList(count: Int) throws {
        if count > listItems { throw CallFailure("this makes a list of more than \(listItems) items") }
    }
}
