import Templates

/// A list whose items are made only when a template asks for them.
final class LazyList: TemplateObject {
    let itemCount: Int?
    private let make: @Sendable (Int) -> Value

    init(count: Int, item make: @escaping @Sendable (Int) -> Value) {
        itemCount = count
        self.make = make
    }

    func value(for name: Name) -> Value { .undefined }
    func item(at index: Int) -> Value { make(index) }
}
