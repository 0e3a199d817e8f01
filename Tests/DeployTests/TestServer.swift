import Foundation
import Support
import Synchronization

@testable import Deploy

/// A real server on loopback, started by a module of the end-to-end tests. It stops when this is released.
final class TestServer {
    struct Login: Decodable {
        var host: String
        var port: Int
        var user: String
        var password: String
        var identityFile: String?
        var knownHosts: String?
        /// For S3, where in the bucket the folder is.
        var prefix: String?

        func sftp(root: String) -> SFTPRemote {
            let settings = SSHSettings(
                host: host, port: port, user: user, identityFile: identityFile, knownHosts: knownHosts,
                askpassProgram: "/bin/false")
            return SFTPRemote(settings, root: root)
        }
    }

    /// One S3 server does for all tests, since its first upload takes 20 seconds.
    private static let sharedS3: Mutex<TestServer?> = Mutex(nil)

    let login: Login
    private let process: Subprocess

    init(_ module: [String], serving folder: String) throws {
        process = try Subprocess(
            ["python3", "-m"] + module + [folder],
            environment: ["PYTHONPATH": Files.parent(of: Files.parent(of: #filePath)) + "/EndToEnd"])
        login = try Self.nextLogin(from: process)
    }

    deinit {
        try? process.input.close()
        process.wait()
    }

    static func bucket(holding folder: String) throws -> Login {
        try sharedS3.withLock { shared in
            guard let server = shared else {
                let server = try TestServer(["hosts", "s3"], serving: folder)
                let login = server.login
                shared = server
                return login
            }
            try server.process.input.write(Bytes((folder + "\n").utf8))
            return try nextLogin(from: server.process)
        }
    }

    private static func nextLogin(from process: Subprocess) throws -> Login {
        var line = Bytes()
        var byte: Bytes = [0]
        while line.last != 10 {
            let count = try byte.withUnsafeMutableBytes { try process.output.read(into: $0) }
            guard count > 0 else { throw Diagnostic.error(String(utf8: try process.errors.readAll(limit: 1 << 20))) }
            line += byte
        }
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        return try decoder.decode(Login.self, from: Data(line))
    }
}
