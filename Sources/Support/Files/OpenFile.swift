import Foundation

/// A system call that failed on a path.
package struct FileError: Error, Sendable, CustomStringConvertible {
    package let action: String
    package let path: String
    package let code: Int32

    package init(_ action: String, _ path: String, code: Int32 = errno) {
        self.action = action
        self.path = path
        self.code = code
    }

    package var isMissing: Bool { code == ENOENT || code == ENOTDIR }
    package var isTaken: Bool { code == EEXIST }
    package var reason: String { String(cString: strerror(code)) }
    package var description: String { "cannot \(action) \(path): \(reason)" }
}

/// A file descriptor that is closed when its owner lets go of it.
package final class OpenFile {
    package let path: String
    package private(set) var descriptor: Int32

    package init(owning descriptor: Int32, path: String) {
        self.descriptor = descriptor
        self.path = path
    }

    /// Never waits, even if the path turns out to be a named pipe.
    package convenience init(reading path: String) throws(FileError) {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw FileError("read", path) }
        self.init(owning: descriptor, path: path)
    }

    /// Empties an existing file, or with `exclusive` refuses it.
    package convenience init(writing path: String, exclusive: Bool = false, mode: Int = 0o666) throws(FileError) {
        let descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (exclusive ? O_EXCL : O_TRUNC), mode_t(mode))
        guard descriptor >= 0 else { throw FileError("write", path) }
        self.init(owning: descriptor, path: path)
    }

    /// The file must exist.
    package convenience init(appending path: String) throws(FileError) {
        let descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)
        guard descriptor >= 0 else { throw FileError("write", path) }
        self.init(owning: descriptor, path: path)
    }

    deinit { if descriptor >= 0 { Foundation.close(descriptor) } }

    /// Closes now, and reports a write that the system failed late.
    package func close() throws(FileError) {
        guard descriptor >= 0 else { return }
        defer { descriptor = -1 }
        guard Foundation.close(descriptor) == 0 else { throw FileError("write", path) }
    }

    /// Returns the number of bytes read, which is zero only at the end.
    package func read(into buffer: UnsafeMutableRawBufferPointer) throws(FileError) -> Int {
        while true {
            let count = Foundation.read(descriptor, buffer.baseAddress, buffer.count)
            if count >= 0 { return count }
            guard errno == EINTR else { throw FileError("read", path) }
        }
    }

    package func forEachChunk(_ body: (ByteSpan) throws(FileError) -> Void) throws(FileError) {
        let buffer = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 16)
        defer { buffer.deallocate() }
        while case let count = try read(into: UnsafeMutableRawBufferPointer(buffer)), count > 0 {
            try body(ByteSpan(start: buffer.baseAddress, count: count))
        }
    }

    /// Everything up to the end; more than `limit` bytes fails with `EFBIG`.
    package func readAll(limit: Int) throws(FileError) -> Bytes {
        var status = stat()
        let expected = fstat(descriptor, &status) == 0 ? Int(status.st_size) : 0
        guard expected <= limit else { throw FileError("read", path, code: EFBIG) }
        var bytes = Bytes(repeating: 0, count: expected + 1)
        var filled = 0
        while true {
            let count = try bytes.withUnsafeMutableBufferPointer { buffer throws(FileError) in
                try read(
                    into: UnsafeMutableRawBufferPointer(rebasing: UnsafeMutableRawBufferPointer(buffer)[filled...]))
            }
            filled += count
            guard filled <= limit else { throw FileError("read", path, code: EFBIG) }
            let isAtEnd = count == 0 || filled == expected
            if isAtEnd { break }
            if filled == bytes.count { bytes += repeatElement(0, count: max(filled, 4096)) }
        }
        bytes.removeLast(bytes.count - filled)
        return bytes
    }

    package func write(_ bytes: ByteSpan) throws(FileError) {
        var written = 0
        while let base = bytes.baseAddress, written < bytes.count {
            let count = Foundation.write(descriptor, base + written, bytes.count - written)
            guard count >= 0 || errno == EINTR else { throw FileError("write", path) }
            written += max(0, count)
        }
    }

    package func write(_ bytes: Bytes) throws(FileError) {
        try bytes.withUnsafeBufferPointer { span throws(FileError) in try write(span) }
    }
}
