/// A value that the host supplies and works out only when a template asks for it.
package protocol TemplateObject: AnyObject, Sendable {
    /// The attribute of that name, or `.undefined`.
    func value(for name: Name) -> Value
    /// How the object prints, before escaping.
    var text: String? { get }
    /// What stands for the object in comparisons and sorting. Without one, an object equals only itself.
    var sortKey: Value? { get }
    /// A count makes the object a list, whose items are fetched one by one.
    var itemCount: Int? { get }
    /// Called only with an index below `itemCount`.
    func item(at index: Int) -> Value
    /// What the `json` filter writes for the object. Without one it writes the items, or else the text.
    var jsonValue: Value? { get }
}

extension TemplateObject {
    package var text: String? { nil }
    package var sortKey: Value? { nil }
    package var itemCount: Int? { nil }
    package func item(at index: Int) -> Value { .undefined }
    package var jsonValue: Value? { nil }
}

/// The attributes of one kind of `TemplateObject`. Build it once, in a static property.
package struct FieldTable<Owner: AnyObject>: Sendable {
    private let index: NameIndex
    private let fields: [Field]

    package init(_ fields: KeyValuePairs<Name, @Sendable (Owner) -> Value>) {
        index = NameIndex(fields.map(\.key))
        self.fields = fields.map { _, read in Field { read(unsafeDowncast($0, to: Owner.self)) } }
    }

    package func value(for name: Name, of owner: Owner) -> Value? {
        guard let place = index.place(of: name) else { return nil }
        return fields[place].read(owner)
    }

    package var names: [String] { index.names.map(\.text) }
}

/// Not generic, since each lookup would then ask the runtime for its type.
private struct Field {
    let read: @Sendable (AnyObject) -> Value
}
