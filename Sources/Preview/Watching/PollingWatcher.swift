import Foundation
import Support
import Synchronization

/// Finds changes by comparing every file's stamp, which works on any system and on network folders.
final class PollingWatcher: Watcher {
    private struct Sighting {
        let stamp: FileStamp
        /// Kept while the file is so new that another write could leave its stamp as it is.
        let hash: ContentHash?

        func differs(from now: Sighting?, at path: String) -> Bool {
            stamp != now?.stamp || hash != nil && hash != (now?.hash ?? (try? ContentHash(ofFile: path)))
        }
    }

    private struct State {
        var list: WatchList?
        var files: [String: Sighting] = [:]
        var hasChanged: Bool = false
    }

    private let state: Mutex<State> = Mutex(State())

    func watch(_ list: WatchList) {
        let files = Self.look(at: list)
        let hasChanged = takeChanges()
        state.withLock { $0 = State(list: list, files: files, hasChanged: hasChanged) }
    }

    func takeChanges() -> Bool {
        state.withLock { state in
            guard let list = state.list else { return false }
            let files = Self.look(at: list)
            defer { state = State(list: list, files: files) }
            return state.hasChanged || files.count != state.files.count
                || state.files.contains { $1.differs(from: files[$0], at: $0) }
        }
    }

    func wait() { usleep(250_000) }

    private static func look(at list: WatchList) -> [String: Sighting] {
        var files: [String: Sighting] = [:]
        let now = FileStamp.now
        list.survey { _, _ in
        } visitFile: { path in
            guard let stamp = FileStamp(of: path, followingLinks: false) else { return }
            let needsHash = stamp.kind == .file && stamp.size <= SourceFile.sizeLimit && !stamp.isSettled(at: now)
            files[path] = Sighting(stamp: stamp, hash: needsHash ? try? ContentHash(ofFile: path) : nil)
        }
        return files
    }
}
