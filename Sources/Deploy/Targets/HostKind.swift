import LenientCoding
import Support

/// The values of a target's `type`, in the order that messages list them.
enum HostType: String, LenientEnum, Sendable {
    case sftp, ftps, ftp, git, s3, folder

    /// The one table of the kinds of host.
    var kind: any HostKind.Type {
        switch self {
        case .sftp: SFTPHost.self
        case .ftps: FTPSHost.self
        case .ftp: FTPHost.self
        case .git: GitHost.self
        case .s3: S3Host.self
        case .folder: FolderHost.self
        }
    }

    /// Such as "ftp, git or s3".
    static func list(_ types: [HostType]) -> String {
        let names = types.map(\.rawValue)
        guard let last = names.last, names.count > 1 else { return names.joined() }
        return names.dropLast().joined(separator: ", ") + " or " + last
    }
}

/// The keys of a target that belong to one kind of host, and the way from them to a `Remote`.
protocol HostKind: Decodable, Sendable {
    /// Every key that this kind decodes. Other kinds warn of them.
    static var keys: [any CodingKey] { get }

    /// Keys of other kinds that are an error here, because going on without them would be unsafe.
    static var refusedKeys: [String] { get }

    /// The place, for messages. Holds no secret.
    var destination: String { get }

    /// What to tell the user before each login.
    var cautions: [Diagnostic] { get }

    /// Whether other machines see the lock, so that it must be renewed during a long transfer.
    var sharesLock: Bool { get }

    /// Whether the destination is a repository that a pages service publishes.
    var isRepository: Bool { get }

    /// Adds every mistake that shows without connecting.
    func check(_ findings: inout KeyFindings)

    /// Finds the credentials, asking for them if need be, but does not connect.
    func remote(in context: DeployContext, options: ConnectionOptions) throws(Diagnostic) -> any Remote
}

extension HostKind {
    static var refusedKeys: [String] { [] }
    var cautions: [Diagnostic] { [] }
    var sharesLock: Bool { true }
    var isRepository: Bool { false }
}

/// What any target may say of its connections. Nil leaves the choice to the kind of host.
struct ConnectionOptions: Sendable {
    var timeoutSeconds: Int?
    var connections: Int?
}
