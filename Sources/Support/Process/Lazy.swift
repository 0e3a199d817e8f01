import Synchronization

/// A value that is made once, by the first thread that asks for it.
@usableFromInline package final class Lazy<Value: Sendable>: Sendable {
    @usableFromInline let stored: Mutex<Value?>

    @inlinable package init() { stored = Mutex(nil) }

    /// The value, if it has been made.
    package var current: Value? { stored.withLock { $0 } }

    @inlinable package func value(orMake make: () -> Value) -> Value {
        stored.withLock { stored in
            if let stored { return stored }
            let value = make()
            stored = value
            return value
        }
    }
}
