/// Sends requests over one channel without waiting for replies, and hands each reply to the code that asked.
final class SFTPSession {
    private let channel: SSHChannel
    private var parser = SFTPReplyParser()
    private var handlers: [UInt32: (SFTPReply) -> Void] = [:]
    private var lastID: UInt32 = 0
    private(set) var canReplaceByRename: Bool = false
    /// Cleared once the server says that it cannot.
    var canCheckFiles: Bool = false

    /// Logs in and agrees on the version.
    init(_ channel: SSHChannel, isCancelled: () -> Bool) throws(RemoteError) {
        self.channel = channel
        channel.send(SFTPRequest.greeting)
        guard case (3, .version(let extensions)) = try nextReply(isCancelled: isCancelled) else {
            throw .fatal("the host does not speak version 3 of SFTP")
        }
        canReplaceByRename = extensions.contains(SFTPRequest.posixRenameExtension)
        // ProFTPD, which lists the later versions that it speaks, has the extension in version 3 without saying so.
        canCheckFiles = extensions.contains(SFTPRequest.checkFileExtension) || extensions.contains("versions")
    }

    func send(_ request: SFTPRequest, then handler: @escaping (SFTPReply) -> Void = { _ in }) {
        lastID &+= 1
        handlers[lastID] = handler
        channel.send(request.encoded(id: lastID))
    }

    /// Waits for one reply and runs its handler.
    func handleReply(isCancelled: () -> Bool) throws(RemoteError) {
        let next = try nextReply(isCancelled: isCancelled)
        guard let handler = handlers.removeValue(forKey: next.id) else {
            throw .fatal("the host answered an SFTP request that was never made")
        }
        handler(next.reply)
    }

    func close() {
        handlers = [:]
        channel.close()
    }

    private func nextReply(isCancelled: () -> Bool) throws(RemoteError) -> (id: UInt32, reply: SFTPReply) {
        while true {
            do {
                if let reply = try parser.next() { return reply }
            } catch {
                throw .fatal(
                    "the host sent something that is not SFTP",
                    help: "check that the account's shell start-up files print nothing")
            }
            parser.append(try channel.receive(isCancelled: isCancelled))
        }
    }
}
