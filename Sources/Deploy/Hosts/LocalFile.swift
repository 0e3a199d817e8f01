import Foundation
import Support

/// This machine's end of a transfer. It keeps its first failure, because callbacks cannot throw.
final class LocalFile {
    private let file: OpenFile
    private(set) var failure: RemoteError?

    init(reading path: String, from offset: Int = 0) throws(RemoteError) {
        do { file = try OpenFile(reading: path) } catch { throw .fatal(error.description) }
        lseek(file.descriptor, off_t(offset), SEEK_SET)
    }

    init(writing path: String) throws(RemoteError) {
        do { file = try Files.create(path) } catch { throw .fatal(error.description) }
    }

    /// The number of bytes read, zero at the end, or nil after a failure.
    func read(into buffer: UnsafeMutableRawBufferPointer) -> Int? {
        do { return try file.read(into: buffer) } catch {
            failure = failure ?? .fatal(error.description)
            return nil
        }
    }

    /// False after a failure.
    func write(_ bytes: UnsafeRawBufferPointer, at offset: Int) -> Bool {
        lseek(file.descriptor, off_t(offset), SEEK_SET)
        do { try file.write(bytes.assumingMemoryBound(to: UInt8.self)) } catch {
            failure = failure ?? .fatal(error.description)
        }
        return failure == nil
    }
}
