/// Why a filter or a function could not do its work. The engine adds the place in the template.
package struct CallFailure: Error {
    package let message: String
    package let help: String?

    package init(_ message: String, help: String? = nil) {
        self.message = message
        self.help = help
    }
}

package typealias Filter = @Sendable (Value, Arguments) throws(CallFailure) -> Value
package typealias Function = @Sendable (Arguments) throws(CallFailure) -> Value

/// The arguments of one call. A filter's input is not among them.
package struct Arguments: Sendable {
    package let positional: [Value]
    package let keywords: [(String, Value)]

    package init(positional: [Value] = [], keywords: [(String, Value)] = []) {
        self.positional = positional
        self.keywords = keywords
    }

    /// The argument at that position, or else the one given by that name.
    package subscript(index: Int, name: String) -> Value? {
        index < positional.count ? positional[index] : self[keyword: name]
    }

    subscript(keyword name: String) -> Value? {
        keywords.last { $0.0 == name }?.1
    }

    /// The argument, unless it is absent, undefined or none.
    func given(_ index: Int, _ name: String) -> Value? {
        self[index, name].flatMap { $0.isMissing ? nil : $0 }
    }

    func required(_ index: Int, _ name: String) throws -> Value {
        guard let value = self[index, name] else { throw CallFailure("the argument '\(name)' is missing") }
        return value
    }

    func flag(_ index: Int, _ name: String) -> Bool {
        self[index, name]?.isTruthy ?? false
    }

    /// A whole number, which is required unless there is a fallback.
    func integer(_ index: Int, _ name: String, or fallback: Int? = nil) throws -> Int {
        if let fallback, given(index, name) == nil { return fallback }
        let value = try required(index, name)
        guard let number = value.integer else {
            throw CallFailure("'\(name)' must be a whole number, found \(value.kindName)")
        }
        return number
    }

    /// A number of characters or items, held to a range in which sums and products of two cannot overflow.
    func size(_ index: Int, _ name: String, or fallback: Int? = nil) throws -> Int {
        Int(Int32(clamping: try integer(index, name, or: fallback)))
    }
}
