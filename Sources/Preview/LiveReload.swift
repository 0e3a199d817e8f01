import Foundation
import Support
import Synchronization

/// Tells open pages which version of the site is current; a page of another version reloads itself.
///
/// It speaks over WebSockets because a browser keeps only six plain connections to a host, for all its tabs together.
final class LiveReload: Sendable {
    /// No site can have an address in `.apus`.
    static let scriptPath: String = "/.apus/reload.js"
    static let socketPath: String = "/.apus/reload"

    static let script: String = """
        (() => {
          const version = document.currentScript.dataset.version;
          const connect = () => {
            const socket = new WebSocket(location.origin.replace(/^http/, "ws") + "\(socketPath)");
            socket.onmessage = (event) => { if (event.data !== version) location.reload(); };
            socket.onclose = awaitServer;
          };
          // Browsers slow down WebSockets that keep failing, but not plain requests.
          const awaitServer = () => setTimeout(
            () => fetch(location.origin + "\(scriptPath)", { method: "HEAD" }).then(connect, awaitServer), 500);
          connect();
        })();
        """

    private struct State {
        var version: String = ""
        var sockets: Set<Int32> = []
        var isClosed: Bool = false
    }

    private let state: Mutex<State> = Mutex(State())

    static func scriptTag(version: String) -> String {
        "<script src=\"\(scriptPath)\" data-version=\"\(version)\" async></script>"
    }

    /// `version` is ASCII of at most 125 characters, which is what the shortest kind of frame holds.
    func announce(_ version: String) {
        state.withLock { state in
            state.version = version
            for socket in state.sockets { Self.send(version, to: socket) }
        }
    }

    /// Hangs up on every page, now and from now on.
    func close() {
        state.withLock { state in
            state.isClosed = true
            for socket in state.sockets { shutdown(socket, Int32(SHUT_RDWR)) }
        }
    }

    /// The opening handshake of RFC 6455.
    func accept(_ request: Request) -> Response {
        guard request.headers["upgrade"]?.lowercased() == "websocket", let key = request.headers["sec-websocket-key"]
        else { return Response(status: 400, text: "This address is for the preview's own WebSocket.") }
        if let origin = request.headers["origin"], origin.pieces(separatedBy: "/").last != request.headers["host"] {
            return Response(status: 403, text: "Only the preview's own pages may connect.")
        }
        let digits = sha1Hex(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").utf8.compactMap(\.hexValue)
        let digest = stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] }
        return Response(
            status: 101, headers: ["Upgrade": "websocket", "Sec-WebSocket-Accept": Data(digest).base64EncodedString()],
            body: .upgrade { self.attend(to: $0) })
    }

    /// The version is sent at once, so that an edit made while the page was loading is not missed.
    private func attend(to socket: Int32) {
        let isWelcome = state.withLock { state in
            guard !state.isClosed else { return false }
            state.sockets.insert(socket)
            Self.send(state.version, to: socket)
            return true
        }
        // All that a page ever sends is its farewell.
        var request = pollfd(fd: socket, events: Int16(POLLIN), revents: 0)
        while isWelcome, poll(&request, 1, -1) < 0, errno == EINTR {}
        state.withLock { _ = $0.sockets.remove(socket) }
    }

    /// A page that has stopped reading is dropped, and catches up when it connects again.
    private static func send(_ text: String, to socket: Int32) {
        let frame = [0x81, UInt8(text.utf8.count)] + text.utf8
        if Foundation.send(socket, frame, frame.count, Int32(MSG_DONTWAIT) | Int32(MSG_NOSIGNAL)) != frame.count {
            shutdown(socket, Int32(SHUT_RDWR))
        }
    }
}
