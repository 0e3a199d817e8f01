import Support

/// A folder on a host. Paths are relative to that folder, the root.
///
/// Work comes in batches so that each kind of host can hide its round trips in its own way.
/// One thread at a time uses a remote. No requirement has a default, so that no kind of host can forget one.
package protocol Remote: AnyObject {
    /// How many operations make progress at once.
    var width: Int { get }

    /// Why this kind of host cannot store `path` under its exact name, if it cannot.
    func objection(to path: RelativePath) -> String?

    /// Runs operations that do not depend on each other, in any order, and gives one result for each.
    ///
    /// Connects first if there is no connection, also after one was lost. Every wait has a timeout.
    /// An operation that fails with `.disconnected` or `.cancelled` may or may not have taken effect.
    func perform(_ operations: [RemoteOperation], watcher: BatchWatcher) -> [RemoteResult]

    /// Whether a rename is a copy and then a removal, so that an interruption can leave the file under both names.
    var renamesByCopying: Bool { get }

    /// Tells what an upload will be renamed to, for a host that stores a file's type along with it.
    func expect(_ upload: RelativePath, toBecome name: RelativePath)

    /// Makes the operations so far take effect, on a host that holds them back until then. Call it after the last change.
    func publish(watcher: BatchWatcher) throws(Diagnostic)

    /// Logs out. The remote is not used afterwards.
    func close()
}

package enum RemoteOperation: Equatable, Sendable {
    /// Answers `.item`. Follows symbolic links. `.missing` means that the host has shown it to be absent: a host that
    /// will not tell gives a refusal.
    case inspect(RelativePath)
    /// Answers `.names`, without `.` and `..`. A host may leave out dotfiles, or the end of a long list.
    case list(RelativePath)
    /// Like `list`, for the root itself.
    case listRoot
    /// Like `list`, for the folder that holds the root, whether or not the root exists. A host may have none.
    case listAboveRoot
    /// Answers `.sizes` for whichever of a folder's files the host can tell more cheaply than by `inspect`, if any.
    case listSizes(RelativePath)
    /// Streams a file into the local file `to`, replacing its content.
    case download(RelativePath, to: String)
    /// Streams the local file `from` into a folder that exists, leaving it readable by all. Not atomic.
    case upload(from: String, to: RelativePath)
    /// Adds the local file's bytes from `offset` on to a file that holds exactly that many. A host may refuse it, and
    /// still take an `upload`. Progress counts from the start of the file.
    case append(from: String, offset: Int, to: RelativePath)
    /// Answers `.checksum`. A host that cannot give one refuses, without being asked each time.
    case checksum(RelativePath)
    /// Atomic. A host may refuse when `to` exists.
    case rename(RelativePath, to: RelativePath)
    case removeFile(RelativePath)
    /// Makes one folder, readable by all. Refused if it exists or its parent does not.
    case makeFolder(RelativePath)
    /// Refused unless the folder is empty.
    case removeFolder(RelativePath)
    /// Makes the root itself. Refused if it exists.
    case makeRoot
}

package enum RemoteItem: Equatable, Sendable {
    case missing
    case file(size: Int)
    case folder

    var isFile: Bool { self != .missing && self != .folder }
}

package enum RemoteAnswer: Equatable, Sendable {
    case done
    case item(RemoteItem)
    case names([String])
    case sizes([String: Int])
    case checksum(Checksum)
}

package enum RemoteError: Error, Equatable, Sendable {
    /// The host said no to this one operation. FTP does not tell "missing" from "forbidden", so neither do we.
    case refused(String)
    /// The connection was lost or timed out. Trying again may work.
    case disconnected(String)
    /// Trying again will not work: a refused login, an untrusted host, a local file that cannot be read.
    case fatal(String, help: String? = nil)
    case cancelled
}

package typealias RemoteResult = Result<RemoteAnswer, RemoteError>

/// Follows a batch while it runs. Its closures are called from any thread.
package struct BatchWatcher: Sendable {
    package var isCancelled: @Sendable () -> Bool = { false }
    /// The upload at an index of the batch has sent this many bytes in all.
    package var sent: @Sendable (_ index: Int, _ bytes: Int) -> Void = { _, _ in }

    /// The watcher for a batch made of the operations at `indices` of this one.
    func narrowed(to indices: [Int]) -> BatchWatcher {
        BatchWatcher(isCancelled: isCancelled, sent: { sent(indices[$0], $1) })
    }
}

extension RemoteResult {
    var failure: RemoteError? {
        if case .failure(let error) = self { error } else { nil }
    }

    var names: [String]? {
        if case .success(.names(let names)) = self { names } else { nil }
    }

    var wasDisconnected: Bool {
        if case .failure(.disconnected) = self { true } else { false }
    }
}
