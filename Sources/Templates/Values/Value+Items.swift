/// The items of a list, which may be a host's lazy one.
enum ItemList: RandomAccessCollection {
    case stored([Value])
    case lazy(any TemplateObject, count: Int)

    var startIndex: Int { 0 }

    var endIndex: Int {
        switch self {
        case .stored(let items): items.count
        case .lazy(_, let count): count
        }
    }

    subscript(index: Int) -> Value {
        switch self {
        case .stored(let items): items[index]
        case .lazy(let object, _): object.item(at: index)
        }
    }
}

extension TemplateObject {
    var items: [Value] { (0..<(itemCount ?? 0)).map(item(at:)) }
}

extension Value {
    /// The items of a list, lazy or not; nil for anything else.
    var listItems: ItemList? {
        switch self {
        case .list(let items): .stored(items)
        case .object(let object): object.itemCount.map { .lazy(object, count: $0) }
        default: nil
        }
    }

    /// What a loop visits: a list's items, a map's keys, a string's code points, or nothing for a missing value.
    func iterated(in render: Render) throws -> ItemList {
        if let listItems { return listItems }
        switch self {
        case .undefined, .none:
            return .stored([])
        case .map(let map):
            try render.spend(map.count)
            return .stored(map.entries.map { .string($0.name.text) })
        case .string(let text), .html(let text):
            try render.spend(text.utf8.count)
            try Limits.checkList(count: text.unicodeScalars.count)
            return .stored(text.unicodeScalars.map { .string(String($0)) })
        default:
            throw CallFailure("expected a list, found \(kindName)")
        }
    }

    var length: Int? {
        switch self {
        case .string(let text), .html(let text): text.utf8.reduce(0) { $0 + ($1 & 0xC0 == 0x80 ? 0 : 1) }
        case .list(let items): items.count
        case .map(let map): map.count
        case .object(let object): object.itemCount
        default: nil
        }
    }

    /// `value.name`, which is undefined when there is no such thing.
    package func attribute(_ name: Name) -> Value {
        switch self {
        case .object(let object):
            let found = object.value(for: name)
            if !found.isUndefined { return found }
        case .map(let map): return map[name: name] ?? .undefined
        case .engine(let object): return object.attribute(name)
        default: break
        }
        return name == Self.lengthName ? length.map(Value.int) ?? .undefined : .undefined
    }

    static let lengthName: Name = "length"

    /// `value[key]`. A negative index counts from the end.
    func item(_ key: Value, in render: Render) throws -> Value {
        if let name = key.string {
            try render.spend(forReading: key)
            try render.spend(forReading: self)
            return attribute(Name(name))
        }
        guard let index = key.integer else { return .undefined }
        if case .map(let map) = self { return map[key.text] ?? .undefined }
        if let text = string {
            try render.spend(text.utf8.count / 4)
            let scalars = text.unicodeScalars
            let offset = index < 0 ? index + scalars.count : index
            guard offset >= 0, let scalar = scalars.dropFirst(min(offset, text.utf8.count)).first else {
                return .undefined
            }
            return withText(String(scalar))
        }
        guard let items = listItems else { return .undefined }
        let offset = index < 0 ? index + items.count : index
        return items.indices.contains(offset) ? items[offset] : .undefined
    }

    /// `value[start:stop:step]`, as in Python.
    func slice(start: Value, stop: Value, step: Value, in render: Render) throws -> Value {
        func bound(_ value: Value) throws -> Int? {
            guard value.isMissing || value.integer != nil else {
                throw CallFailure("a slice needs whole numbers, found \(value.kindName)")
            }
            return value.integer
        }
        func indices(count: Int) throws -> StrideTo<Int> {
            let step = try max(-count - 1, min(count + 1, bound(step) ?? 1))
            guard step != 0 else { throw CallFailure("a slice's step cannot be zero") }
            let (lowest, highest) = step > 0 ? (0, count) : (-1, count - 1)
            func clamped(_ index: Int) -> Int { max(lowest, min(highest, index < 0 ? index + count : index)) }
            return try stride(
                from: bound(start).map(clamped) ?? (step > 0 ? lowest : highest),
                to: bound(stop).map(clamped) ?? (step > 0 ? highest : lowest), by: step)
        }
        if let text = string {
            try render.spend(text.utf8.count * 2)
            let scalars = Array(text.unicodeScalars)
            return withText(
                String(String.UnicodeScalarView(try indices(count: scalars.count).lazy.map { scalars[$0] })))
        }
        guard let items = listItems else { return .undefined }
        return try render.admit(.list(indices(count: items.count).map { items[$0] }))
    }
}
