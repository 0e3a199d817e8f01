/// The packets of SFTP version 3 (draft-ietf-secsh-filexfer-02) that a deploy needs.
enum SFTPRequest {
    case openForReading(String)
    case openForWriting(String, permissions: UInt32)
    /// Fails unless the file exists, and keeps its content.
    case openForAdding(String)
    case close(handle: [UInt8])
    case read(handle: [UInt8], offset: Int, count: Int)
    case write(handle: [UInt8], offset: Int, bytes: ArraySlice<UInt8>)
    case setPermissions(String, UInt32)
    case setHandlePermissions(handle: [UInt8], UInt32)
    case openFolder(String)
    case readFolder(handle: [UInt8])
    case remove(String)
    case makeFolder(String, permissions: UInt32)
    case removeFolder(String)
    case stat(String)
    /// Fails if the new name exists.
    case rename(String, to: String)
    /// OpenSSH's extension, which replaces the new name.
    case posixRename(String, to: String)
    /// Asks for one digest of a whole file (draft-ietf-secsh-filexfer-extensions-00).
    case checkFile(String)

    static let posixRenameExtension: String = "posix-rename@openssh.com"
    static let checkFileExtension: String = "check-file"
    /// `SSH_FXP_INIT`, asking for version 3.
    static let greeting: [UInt8] = [0, 0, 0, 5, 1, 0, 0, 0, 3]

    private enum Field {
        case number(UInt32)
        case offset(Int)
        case text(String)
        case bytes(ArraySlice<UInt8>)
        /// An attribute block that holds only permissions.
        case permissions(UInt32)
    }

    private var layout: (type: UInt8, fields: [Field]) {
        let read: UInt32 = 0x01
        let write: UInt32 = 0x02
        let create: UInt32 = 0x08
        let truncate: UInt32 = 0x10
        return switch self {
        case .openForReading(let path): (3, [.text(path), .number(read), .number(0)])
        case .openForWriting(let path, let mode):
            (3, [.text(path), .number(write | create | truncate), .permissions(mode)])
        case .openForAdding(let path): (3, [.text(path), .number(write), .number(0)])
        case .close(let handle): (4, [.bytes(handle[...])])
        case .read(let handle, let offset, let count):
            (5, [.bytes(handle[...]), .offset(offset), .number(UInt32(count))])
        case .write(let handle, let offset, let bytes): (6, [.bytes(handle[...]), .offset(offset), .bytes(bytes)])
        case .setPermissions(let path, let mode): (9, [.text(path), .permissions(mode)])
        case .setHandlePermissions(let handle, let mode): (10, [.bytes(handle[...]), .permissions(mode)])
        case .openFolder(let path): (11, [.text(path)])
        case .readFolder(let handle): (12, [.bytes(handle[...])])
        case .remove(let path): (13, [.text(path)])
        case .makeFolder(let path, let mode): (14, [.text(path), .permissions(mode)])
        case .removeFolder(let path): (15, [.text(path)])
        case .stat(let path): (17, [.text(path)])
        case .rename(let old, let new): (18, [.text(old), .text(new)])
        case .posixRename(let old, let new): (200, [.text(Self.posixRenameExtension), .text(old), .text(new)])
        case .checkFile(let path):
            (
                200,
                [.text("check-file-name"), .text(path), .text("sha256,sha1,md5"), .offset(0), .offset(0), .number(0)]
            )
        }
    }

    /// The whole packet, length first.
    func encoded(id: UInt32) -> [UInt8] {
        var packet: [UInt8] = [0, 0, 0, 0]
        func put(_ number: some FixedWidthInteger) { withUnsafeBytes(of: number.bigEndian) { packet += $0 } }
        func putString(_ bytes: ArraySlice<UInt8>) {
            put(UInt32(bytes.count))
            packet += bytes
        }
        let layout = layout
        put(layout.type)
        put(id)
        for field in layout.fields {
            switch field {
            case .number(let number): put(number)
            case .offset(let offset): put(UInt64(offset))
            case .text(let text): putString(ArraySlice(text.utf8))
            case .bytes(let bytes): putString(bytes)
            case .permissions(let mode):
                put(SFTPAttributes.hasPermissions)
                put(mode)
            }
        }
        withUnsafeBytes(of: UInt32(packet.count - 4).bigEndian) { packet.replaceSubrange(0..<4, with: $0) }
        return packet
    }
}

struct SFTPAttributes: Equatable {
    static let hasSize: UInt32 = 0x01
    static let hasOwner: UInt32 = 0x02
    static let hasPermissions: UInt32 = 0x04
    static let hasTimes: UInt32 = 0x08
    static let hasExtensions: UInt32 = 0x8000_0000

    var size: Int?
    var permissions: UInt32?

    var isFolder: Bool { permissions.map { $0 & 0o170000 == 0o040000 } ?? false }
}

enum SFTPReply: Equatable {
    enum Status {
        static let ok: UInt32 = 0
        static let endOfFile: UInt32 = 1
        static let noSuchFile: UInt32 = 2
        static let unsupported: UInt32 = 8
    }

    case version(extensions: [String])
    case status(UInt32, message: String)
    case handle([UInt8])
    case data([UInt8])
    case names([String])
    case attributes(SFTPAttributes)
    case digest(method: String, [UInt8])
}

/// Cuts a stream of bytes into replies.
struct SFTPReplyParser {
    struct Malformed: Error {}

    private static let longestPacket = 1 << 20
    private var unread: ArraySlice<UInt8> = []

    mutating func append(_ bytes: ArraySlice<UInt8>) { unread = ArraySlice(Array(unread) + bytes) }

    /// The next reply and the id of its request, or nil until all of it has come.
    /// A version packet has its version in place of an id.
    mutating func next() throws(Malformed) -> (id: UInt32, reply: SFTPReply)? {
        guard unread.count >= 4 else { return nil }
        var stream = Fields(rest: unread)
        let length = Int(try stream.number())
        guard length <= Self.longestPacket else { throw Malformed() }
        guard stream.rest.count >= length else { return nil }
        var fields = Fields(rest: try stream.take(length))
        unread = stream.rest
        let type = try fields.take(1).first
        return (try fields.number(), try fields.reply(ofType: type))
    }

    private struct Fields {
        var rest: ArraySlice<UInt8>

        mutating func take(_ count: Int) throws(Malformed) -> ArraySlice<UInt8> {
            guard count <= rest.count else { throw Malformed() }
            defer { rest = rest.dropFirst(count) }
            return rest.prefix(count)
        }

        mutating func number() throws(Malformed) -> UInt32 { try take(4).reduce(0) { $0 << 8 | UInt32($1) } }

        mutating func bytes() throws(Malformed) -> ArraySlice<UInt8> { try take(Int(try number())) }

        mutating func text() throws(Malformed) -> String { String(decoding: try bytes(), as: UTF8.self) }

        mutating func attributes() throws(Malformed) -> SFTPAttributes {
            var attributes = SFTPAttributes()
            let flags = try number()
            if flags & SFTPAttributes.hasSize != 0 {
                attributes.size = Int(clamping: try take(8).reduce(UInt64(0)) { $0 << 8 | UInt64($1) })
            }
            if flags & SFTPAttributes.hasOwner != 0 { _ = try take(8) }
            if flags & SFTPAttributes.hasPermissions != 0 { attributes.permissions = try number() }
            if flags & SFTPAttributes.hasTimes != 0 { _ = try take(8) }
            if flags & SFTPAttributes.hasExtensions != 0 {
                for _ in 0..<(try number()) { _ = (try bytes(), try bytes()) }
            }
            return attributes
        }

        mutating func reply(ofType type: UInt8?) throws(Malformed) -> SFTPReply {
            switch type {
            case 2:
                var extensions: [String] = []
                while !rest.isEmpty {
                    extensions.append(try text())
                    _ = try bytes()
                }
                return .version(extensions: extensions)
            // Some servers leave out the message.
            case 101: return .status(try number(), message: rest.isEmpty ? "" : try text())
            case 102: return .handle(Array(try bytes()))
            case 103: return .data(Array(try bytes()))
            case 104:
                var names: [String] = []
                for _ in 0..<(try number()) {
                    names.append(try text())
                    _ = (try bytes(), try attributes())
                }
                return .names(names)
            case 105: return .attributes(try attributes())
            case 201:
                // Some servers repeat the extension's name first.
                let first = try text()
                let method = first == SFTPRequest.checkFileExtension ? try text() : first
                return .digest(method: method, Array(rest))
            default: throw Malformed()
            }
        }
    }
}
