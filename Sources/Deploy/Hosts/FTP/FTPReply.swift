import Foundation
import Support

/// The last line of a server's reply.
struct FTPReply: CustomStringConvertible {
    var code: Int
    var text: String

    /// Nil for anything but the last line of a reply.
    init?(line: String) {
        let digits = line.prefix(3)
        guard digits.count == 3, digits.utf8.allSatisfy({ $0.isDigit }), let code = Int(digits),
            line.dropFirst(3).first ?? " " == " "
        else { return nil }
        self.code = code
        text = line.dropFirst(4).trimmingCharacters(in: .whitespaces)
    }

    var isSuccess: Bool { code < 400 }
    var description: String { "\(code) \(text)" }
}

/// Collects the replies to one request (RFC 959, section 4.2), up to a bound on their size.
struct FTPReplyReader {
    private(set) var replies: [FTPReply] = []
    private var line: Bytes = []
    /// The code that will end a reply of several lines. Lines between may start with any other number.
    private var openCode: Int?
    private var room = 256 << 10

    var isOverfull: Bool { room < 0 }

    mutating func append(_ bytes: some Collection<UInt8>) {
        room -= bytes.count
        guard !isOverfull else { return }
        for byte in bytes where byte != "\r" {
            if byte == "\n" { endLine() } else { line.append(byte) }
        }
    }

    private mutating func endLine() {
        defer { line = [] }
        if let reply = FTPReply(line: String(utf8: line)), reply.code == openCode ?? reply.code {
            replies.append(reply)
            openCode = nil
        } else if openCode == nil, line.count > 3, line[3] == UInt8(ascii: "-") {
            openCode = Int(String(decoding: line[..<3], as: UTF8.self))
        }
    }
}
