import Foundation

/// Another program, started without a shell, with pipes on its three standard streams.
package final class Subprocess {
    package struct Outcome: Sendable {
        /// The exit status, or 128 plus the signal that ended it.
        package let status: Int32
        package let output: Bytes
        package let errors: String
        package let timedOut: Bool
    }

    package let id: pid_t
    package let input: OpenFile
    package let output: OpenFile
    package let errors: OpenFile
    private var status: Int32?

    /// `environment` changes this process's own: a nil value removes the variable. A `detached` program is in its
    /// own process group, so Ctrl-C does not reach it.
    package init(_ command: [String], environment: [String: String?] = [:], detached: Bool = false) throws(FileError) {
        let program = command.first ?? ""
        let pipes = [try Self.makePipe(program), try Self.makePipe(program), try Self.makePipe(program)]
        #if canImport(Darwin)
            var (actions, attributes): (posix_spawn_file_actions_t?, posix_spawnattr_t?) = (nil, nil)
        #else
            var (actions, attributes) = (posix_spawn_file_actions_t(), posix_spawnattr_t())
        #endif
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        var variables = ProcessInfo.processInfo.environment
        for (name, value) in environment { variables[name] = value }
        let (argv, envp) = (command.map { strdup($0) }, variables.map { strdup("\($0)=\($1)") })
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for pointer in argv + envp { free(pointer) }
            withExtendedLifetime(pipes) {}
        }
        for (stream, end) in [pipes[0].read, pipes[1].write, pipes[2].write].enumerated() {
            posix_spawn_file_actions_adddup2(&actions, end.descriptor, Int32(stream))
        }
        var (all, none) = (sigset_t(), sigset_t())
        sigfillset(&all)
        sigemptyset(&none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setsigmask(&attributes, &none)
        let flags = POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | (detached ? POSIX_SPAWN_SETPGROUP : 0)
        posix_spawnattr_setflags(&attributes, Int16(flags))
        var id: pid_t = 0
        let code = posix_spawnp(&id, program, &actions, &attributes, argv + [nil], envp + [nil])
        guard code == 0 else { throw FileError("run", program, code: code) }
        (self.id, input, output, errors) = (id, pipes[0].write, pipes[1].read, pipes[2].read)
    }

    deinit {
        signal(SIGKILL)
        wait()
    }

    package func signal(_ number: Int32) { if status == nil { kill(id, number) } }

    @discardableResult
    package func wait() -> Int32 {
        if let status { return status }
        var raw: Int32 = 0
        while waitpid(id, &raw, 0) < 0, errno == EINTR {}
        let result = raw & 0x7F == 0 ? (raw >> 8) & 0xFF : 128 + raw & 0x7F
        status = result
        return result
    }

    /// Runs a program to its end, or kills it after `timeout` seconds.
    package static func run(
        _ command: [String], input: Bytes = [], environment: [String: String?] = [:], timeout: Int = 120
    ) throws(FileError) -> Outcome {
        let process = try Subprocess(command, environment: environment)
        Foundation.signal(SIGPIPE, SIG_IGN)
        _ = fcntl(process.input.descriptor, F_SETFL, O_NONBLOCK)
        let deadline = ContinuousClock.now + .seconds(timeout)
        let readers = [process.output, process.errors]
        var (received, unsent) = ([Bytes(), Bytes()], input[...])
        var chunk = Bytes(repeating: 0, count: 1 << 16)
        while readers.contains(where: { $0.descriptor >= 0 }), ContinuousClock.now < deadline {
            if unsent.isEmpty { try process.input.close() }
            var watched = readers.map { pollfd(fd: $0.descriptor, events: Int16(POLLIN), revents: 0) }
            watched.append(pollfd(fd: process.input.descriptor, events: Int16(POLLOUT), revents: 0))
            guard poll(&watched, 3, 200) > 0 else { continue }
            for index in readers.indices where watched[index].revents != 0 {
                let count = read(readers[index].descriptor, &chunk, chunk.count)
                if count > 0 { received[index] += chunk[..<count] } else { try readers[index].close() }
            }
            if watched[2].revents != 0 {
                let count = unsent.withUnsafeBytes { write(process.input.descriptor, $0.baseAddress, $0.count) }
                unsent = count >= 0 ? unsent.dropFirst(count) : errno == EAGAIN ? unsent : []
            }
        }
        let timedOut = readers.contains { $0.descriptor >= 0 }
        if timedOut { process.signal(SIGKILL) }
        try process.input.close()
        return Outcome(
            status: process.wait(), output: received[0], errors: String(utf8: received[1]), timedOut: timedOut)
    }

    /// A socket pair is used because it can be made close-on-exec at once, before another thread starts a program.
    private static func makePipe(_ program: String) throws(FileError) -> (read: OpenFile, write: OpenFile) {
        var ends: [Int32] = [0, 0]
        #if canImport(Darwin)
            let failed = pipe(&ends) != 0 || ends.contains { fcntl($0, F_SETFD, FD_CLOEXEC) != 0 }
        #else
            let failed = socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) != 0
        #endif
        guard !failed else { throw FileError("run", program) }
        return (OpenFile(owning: ends[0], path: program), OpenFile(owning: ends[1], path: program))
    }
}
