import LenientCoding
import Support

/// What a Liquid expression stands for.
enum LiquidValue: Equatable {
    struct Field: Equatable {
        let name: String
        let value: LiquidValue
    }

    case nothing
    case flag(Bool)
    case number(Int)
    case text(String)
    case list([LiquidValue])
    case map([Field])

    init(_ node: Node) {
        switch node.content {
        case .empty: self = .nothing
        case .scalar(let text, isQuoted: false) where text == "true" || text == "false": self = .flag(text == "true")
        case .scalar(let text, let isQuoted):
            self = Int(text).flatMap { !isQuoted && String($0) == text ? .number($0) : nil } ?? .text(text)
        case .list(let items): self = .list(items.map(LiquidValue.init))
        case .map(let entries): self = .map(entries.map { Field(name: $0.key, value: LiquidValue($0.value)) })
        }
    }

    var isTrue: Bool { self != .nothing && self != .flag(false) }
    var isBlank: Bool { !isTrue || self == .text("") || self == .list([]) || self == .map([]) }

    var text: String {
        switch self {
        case .nothing, .map: ""
        case .flag(let isOn): String(isOn)
        case .number(let number): String(number)
        case .text(let text): text
        case .list(let items): items.map(\.text).joined()
        }
    }

    /// What a loop goes through. A map gives pairs of name and value.
    var items: [LiquidValue] {
        switch self {
        case .nothing: []
        case .list(let items): items
        case .map(let fields): fields.map { .list([.text($0.name), $0.value]) }
        default: [self]
        }
    }

    /// About how much work it is to go through it once.
    var weight: Int {
        switch self {
        case .text(let text): 1 + text.utf8.count / 16
        case .list(let items): items.reduce(1) { $0 + $1.weight }
        case .map(let fields): 1 + fields.count
        default: 1
        }
    }

    subscript(name: String) -> LiquidValue {
        switch (self, name) {
        case (.map(let fields), _):
            return fields.last { $0.name == name }?.value ?? (name == "size" ? .number(fields.count) : .nothing)
        case (.text(let text), "size"): return .number(text.count)
        case (.list(let items), "size"): return .number(items.count)
        case (.list(let items), "first"): return items.first ?? .nothing
        case (.list(let items), "last"): return items.last ?? .nothing
        case (.list(let items), _):
            guard let place = Int(name).map({ $0 < 0 ? $0 + items.count : $0 }) else { return .nothing }
            return items.indices.contains(place) ? items[place] : .nothing
        default: return .nothing
        }
    }

    /// A map with these fields laid over its own.
    func adding(_ more: KeyValuePairs<String, LiquidValue>) -> LiquidValue {
        adding(fields: more.map { Field(name: $0.key, value: $0.value) })
    }

    func adding(fields more: [Field]) -> LiquidValue {
        guard case .map(let fields) = self else { return .map(more) }
        return .map(fields + more)
    }
}

/// Why a piece of Liquid has no one result that the import can work out.
struct UnsettledLiquid: Error {
    let reason: String
}
