/// Anything that a template can hold in a variable.
package enum Value: Sendable {
    case undefined
    case none
    case bool(Bool)
    case int(Int)
    case double(Double)
    case string(String)
    /// Markup that is safe to print, and so is never escaped.
    case html(String)
    case list([Value])
    case map(ValueMap)
    case object(any TemplateObject)
    /// One of the engine's own things: a function, a macro, a namespace, `loop`.
    case engine(EngineObject)

    /// A function that templates can call, for use as a global or as an object's attribute.
    package static func function(_ function: @escaping Function) -> Value {
        .engine(NativeFunction { arguments, render in try render.admit(function(arguments)) })
    }

    package var isTruthy: Bool {
        switch self {
        case .undefined, .none: false
        case .bool(let flag): flag
        case .int(let number): number != 0
        case .double(let number): number != 0
        case .string(let text), .html(let text): !text.isEmpty
        case .list(let items): !items.isEmpty
        case .map(let map): map.count > 0
        case .object(let object): object.itemCount != 0
        case .engine: true
        }
    }

    /// The value as a whole number, if it is a number without a fraction.
    package var integer: Int? {
        switch self {
        case .int(let number): number
        case .bool(let flag): flag ? 1 : 0
        case .double(let number): Int(exactly: number)
        default: nil
        }
    }

    var number: Double? {
        if case .double(let number) = self { return number }
        return integer.map(Double.init)
    }

    /// The text of a string, safe or not; nil for anything else.
    var string: String? {
        switch self {
        case .string(let text), .html(let text): text
        default: nil
        }
    }

    var isUndefined: Bool { if case .undefined = self { true } else { false } }
    var isNone: Bool { if case .none = self { true } else { false } }
    var isMissing: Bool { isUndefined || isNone }
    var isHTML: Bool { if case .html = self { true } else { false } }
    var isDouble: Bool { if case .double = self { true } else { false } }

    /// `text` as safe markup if this value is, and as a plain string if not.
    func withText(_ text: String) -> Value {
        isHTML ? .html(text) : .string(text)
    }

    /// What error messages call this value.
    var kindName: String {
        switch self {
        case .undefined: "an undefined value"
        case .none: "none"
        case .bool: "a boolean"
        case .int, .double: "a number"
        case .string, .html: "a string"
        case .list: "a list"
        case .map: "a map"
        case .object(let object): object.itemCount == nil ? "an object" : "a list"
        case .engine(let object): "a \(object.kindName)"
        }
    }
}
