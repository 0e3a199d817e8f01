import Foundation

/// The objects that a piece of work has read, of those that report it with `note`.
///
/// `Lazy` and `Parallel` pass reads on, so work is also charged with what its cached values and its threads read.
@usableFromInline package struct Reads: Sendable {
    /// Empty if `isEverything`.
    package private(set) var objects: [ObjectIdentifier] = []
    /// Set in place of a long list.
    package private(set) var isEverything: Bool = false

    private static let longestList: Int = 256
    private static let recorderKey: pthread_key_t = {
        var key = pthread_key_t()
        pthread_key_create(&key, nil)
        return key
    }()

    @usableFromInline package init() {}

    /// Runs `work` and returns what it read. That is not charged to the work around it until `noteAgain` is called.
    @inlinable package static func recording<Value>(_ work: () -> Value) -> (value: Value, reads: Reads) {
        var reads = Reads()
        let value = withUnsafeMutablePointer(to: &reads) { recorder in
            let outer = install(recorder)
            defer { _ = install(outer) }
            return work()
        }
        return (value, reads)
    }

    /// Returns the recorder that this thread had.
    @usableFromInline static func install(_ new: UnsafeMutablePointer<Reads>?) -> UnsafeMutablePointer<Reads>? {
        defer { pthread_setspecific(recorderKey, new) }
        return recorder
    }

    package static func note(_ object: AnyObject) { recorder?.pointee.add(ObjectIdentifier(object)) }

    /// Charges these reads to the work that this thread is recording, if any.
    @usableFromInline package func noteAgain() {
        if isEverything || !objects.isEmpty { Self.recorder?.pointee.add(self) }
    }

    mutating func add(_ other: Reads) {
        if other.isEverything { self = other }
        for object in other.objects { add(object) }
    }

    private static var recorder: UnsafeMutablePointer<Reads>? {
        pthread_getspecific(recorderKey)?.assumingMemoryBound(to: Reads.self)
    }

    private mutating func add(_ object: ObjectIdentifier) {
        guard !isEverything, !objects.contains(object) else { return }
        objects.append(object)
        guard objects.count > Self.longestList else { return }
        objects = []
        isEverything = true
    }
}
