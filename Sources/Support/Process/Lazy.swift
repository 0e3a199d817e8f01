import Synchronization

/// A value that is made once, by the first thread that asks for it. Whoever asks is charged with its `Reads`.
@usableFromInline package final class Lazy<Value: Sendable>: Sendable {
    @usableFromInline let stored: Mutex<(value: Value, reads: Reads)?>

    @inlinable package init() { stored = Mutex(nil) }

    /// The value, if it has been made.
    package var current: Value? { stored.withLock { $0?.value } }

    @inlinable package func value(orMake make: () -> Value) -> Value {
        stored.withLock { stored in
            let (value, reads) = stored ?? Reads.recording(make)
            if stored == nil { stored = (value, reads) }
            reads.noteAgain()
            return value
        }
    }
}
