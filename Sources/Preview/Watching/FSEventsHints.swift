#if os(macOS)
    import CoreServices
    import Foundation
    import Support

    /// macOS's notifications. `stream` is used by one thread at a time, as `Watcher` promises.
    final class FSEventsHints: ChangeHints, @unchecked Sendable {
        private let queue: DispatchQueue = DispatchQueue(label: "file events")
        private let condition: NSCondition = NSCondition()
        private var hasHint: Bool = false
        private var stream: FSEventStreamRef?

        deinit { stop() }

        func listen(below folders: Set<String>) throws(FileError) {
            stop()
            var context = FSEventStreamContext()
            context.info = Unmanaged.passUnretained(self).toOpaque()
            let callback: FSEventStreamCallback = { _, info, _, _, _, _ in
                if let info { Unmanaged<FSEventsHints>.fromOpaque(info).takeUnretainedValue().note() }
            }
            let since = FSEventStreamEventId(kFSEventStreamEventIdSinceNow)
            let flags = FSEventStreamCreateFlags(kFSEventStreamCreateFlagNoDefer | kFSEventStreamCreateFlagWatchRoot)
            guard let made = FSEventStreamCreate(nil, callback, &context, Array(folders) as CFArray, since, 0.01, flags)
            else { throw FileError("start", "FSEvents") }
            FSEventStreamSetDispatchQueue(made, queue)
            guard FSEventStreamStart(made) else {
                FSEventStreamInvalidate(made)
                FSEventStreamRelease(made)
                throw FileError("start", "FSEvents")
            }
            stream = made
        }

        func take() -> Bool {
            if let stream { FSEventStreamFlushSync(stream) }
            return condition.withLock {
                defer { hasHint = false }
                return hasHint
            }
        }

        func wait() {
            condition.withLock {
                if !hasHint { _ = condition.wait(until: Date(timeIntervalSinceNow: 0.25)) }
            }
        }

        private func note() {
            condition.withLock {
                hasHint = true
                condition.signal()
            }
        }

        private func stop() {
            guard let stream else { return }
            FSEventStreamStop(stream)
            FSEventStreamInvalidate(stream)
            // A callback that has begun must end before `self` may go.
            queue.sync {}
            FSEventStreamRelease(stream)
            self.stream = nil
        }
    }
#endif
