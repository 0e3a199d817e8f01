import CAres
import Foundation
import Support

/// Asks DNS, never the hosts file, and adds no search domain. Used by one thread.
package final class Resolver {
    private final class Reply {
        var status: Int32?
        var message: Bytes = []
    }

    private static let timeoutSeconds = 6
    private let channel: ares_channel
    private let title: String

    /// `server` is an IP address; nil means the machine's own resolvers.
    package init(server: Endpoint?) throws(Diagnostic) {
        let address = server.map { ($0.host.contains(":") ? "[\($0.host)]" : $0.host) + ":\($0.port ?? 53)" }
        title = address.map { "the resolver at \($0)" } ?? "this machine's resolver"
        var options = ares_options()
        // With one server there is no next to try, so its refusal is worth having.
        (options.flags, options.timeout, options.tries) = (server == nil ? 0 : ARES_FLAG_NOCHECKRESP, 1000, 3)
        var made: ares_channel?
        let status = ares_init_options(&made, &options, ARES_OPT_FLAGS | ARES_OPT_TIMEOUTMS | ARES_OPT_TRIES)
        guard status == APUS_DNS_SUCCESS, let made else {
            throw .error("cannot use \(title): \(String(cString: ares_strerror(status)))")
        }
        channel = made
        if let address, ares_set_servers_ports_csv(made, address) != APUS_DNS_SUCCESS {
            throw .error("cannot use \(title)")
        }
    }

    deinit { ares_destroy(channel) }

    /// Empty only if DNS says that there is no such record. Any failure to find out is thrown.
    package func answers(for name: String, kind: DNSAnswer.Kind) throws(Diagnostic) -> [DNSAnswer] {
        func failure(_ problem: String) -> Diagnostic {
            .error("cannot look up \(name): \(title) \(problem)", help: "try again, or ask another with --resolver")
        }
        let reply = ask(name, kind: kind)
        switch reply.status ?? APUS_DNS_ETIMEOUT {
        case APUS_DNS_SUCCESS, APUS_DNS_ENODATA, APUS_DNS_ENOTFOUND: break
        case APUS_DNS_ETIMEOUT, APUS_DNS_ECANCELLED: throw failure("did not answer in \(Self.timeoutSeconds) seconds")
        case APUS_DNS_ECONNREFUSED: throw failure("cannot be reached, or failed")
        case APUS_DNS_EREFUSED: throw failure("refused to answer")
        case let status: throw failure("failed: \(String(cString: ares_strerror(status)))")
        }
        guard let answers = DNSAnswer.all(in: reply.message), [0, 3].contains(reply.message[3] & 0x0F) else {
            throw failure("sent a reply that cannot be read")
        }
        let (isAuthoritative, recurses) = (reply.message[2] & 0x04 != 0, reply.message[3] & 0x80 != 0)
        guard !answers.isEmpty || isAuthoritative || recurses else { throw failure("does not answer for that name") }
        return answers
    }

    private func ask(_ name: String, kind: DNSAnswer.Kind) -> Reply {
        let (reply, internetClass) = (Reply(), Int32(1))
        let finish: ares_callback = { context, status, _, bytes, count in
            guard let context else { return }
            let reply = Unmanaged<Reply>.fromOpaque(context).takeRetainedValue()
            reply.status = status
            if let bytes { reply.message = Bytes(UnsafeBufferPointer(start: bytes, count: Int(count))) }
        }
        ares_query(channel, name, internetClass, Int32(kind.rawValue), finish, Unmanaged.passRetained(reply).toOpaque())
        let deadline = ContinuousClock.now + .seconds(Self.timeoutSeconds)
        while reply.status == nil, .now < deadline { waitForSockets() }
        ares_cancel(channel)
        return reply
    }

    private func waitForSockets() {
        let limit = Int(ARES_GETSOCK_MAXNUM)
        var sockets = [ares_socket_t](repeating: -1, count: limit)
        let wanted = ares_getsock(channel, &sockets, ARES_GETSOCK_MAXNUM)
        var watched: [pollfd] = sockets.indices.compactMap { index in
            let (reads, writes) = (wanted >> index & 1 == 1, wanted >> (index + limit) & 1 == 1)
            let events = (reads ? POLLIN : 0) | (writes ? POLLOUT : 0)
            return events == 0 ? nil : pollfd(fd: sockets[index], events: Int16(events), revents: 0)
        }
        poll(&watched, nfds_t(watched.count), 100)
        for socket in watched where socket.revents != 0 {
            let events = Int32(socket.revents)
            ares_process_fd(channel, events & ~POLLOUT != 0 ? socket.fd : -1, events & POLLOUT != 0 ? socket.fd : -1)
        }
        // Resends what has timed out.
        ares_process_fd(channel, -1, -1)
    }
}
