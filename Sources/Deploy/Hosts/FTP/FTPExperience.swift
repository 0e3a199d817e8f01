import Synchronization

/// What the connections to one host learn together.
final class FTPExperience: Sendable {
    let brokenUploads: BrokenUploads = BrokenUploads()
    let hasTransferred: Atomic<Bool> = Atomic(false)
    let hasAnsweredLongRun: Atomic<Bool> = Atomic(false)
}
