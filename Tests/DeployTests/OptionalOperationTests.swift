import Foundation
import Support
import TestSupport
import Testing

@testable import Deploy

/// What SFTP servers and S3 make of the operations that a host may refuse.
@Suite(.serialized) struct OptionalOperationTests {
    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder(["www/site/a+b": "first", "local": "first and second"]) }

    /// Serves `www` by a module of the end-to-end tests.
    private func serving(_ module: [String], _ body: (TestServer.Login) throws -> Void) throws {
        let server = try TestServer(module, serving: folder.path + "/www")
        try withExtendedLifetime(server) { try body(server.login) }
    }

    private func run(_ operation: RemoteOperation, on remote: any Remote) -> RemoteResult {
        defer { remote.close() }
        return remote.perform([operation], watcher: BatchWatcher())[0]
    }

    private func checksum(_ method: Checksum.Method) throws -> RemoteResult {
        .success(.checksum(try Checksum(method, ofFile: folder.path + "/www/site/a+b")))
    }

    @Test(arguments: [["hosts", "sftp"], ["hosts.proftpd_sftp"]])
    func sftpAddsOnlyAtTheEndOfAFile(module: [String]) throws {
        try serving(module) { login in
            func append(at offset: Int) -> RemoteResult {
                run(
                    .append(from: folder.path + "/local", offset: offset, to: path("a+b")), on: login.sftp(root: "site")
                )
            }
            #expect(append(at: 6).refusal != nil)
            #expect(append(at: 5) == .success(.done))
        }
        #expect(String(utf8: try Files.read(folder.path + "/www/site/a+b")) == "first and second")
    }

    @Test func sftpListsAboveARootThatMayBeMissing() throws {
        try serving(["hosts", "sftp"]) { login in
            for root in ["site", "missing/", folder.path + "/www/missing"] {
                #expect(run(.listAboveRoot, on: login.sftp(root: root)) == .success(.names(["site"])))
            }
            #expect(run(.listAboveRoot, on: login.sftp(root: "/")).refusal != nil)
        }
    }

    @Test func sftpGivesAChecksumWhereTheServerOffersOne() throws {
        let expected = try checksum(.sha256)
        try serving(["hosts.proftpd_sftp"]) { login in
            #expect(run(.checksum(path("a+b")), on: login.sftp(root: "site")) == expected)
            #expect(run(.checksum(path("missing")), on: login.sftp(root: "site")).refusal != nil)
        }
        try serving(["hosts", "sftp"]) { login in
            #expect(run(.checksum(path("a+b")), on: login.sftp(root: "site")).refusal != nil)
        }
    }

    @Test func s3GivesTheMD5OfAnObject() throws {
        let expected = try checksum(.md5)
        let login = try TestServer.bucket(holding: folder.path + "/www")
        let settings = S3Settings(
            endpoint: try #require(S3Endpoint("http://\(login.host):\(login.port)")), region: "us-east-1",
            bucket: "blog", prefix: (login.prefix ?? "") + "site/", accessKey: login.user, secretKey: login.password)
        #expect(run(.checksum(path("a+b")), on: S3Remote(settings)) == expected)
        #expect(run(.checksum(path("a")), on: S3Remote(settings)).refusal != nil)
    }

    @Test func aBranchHasNoFolderAboveIt() throws {
        let repository = folder.path + "/pages.git"
        try #require(try Subprocess.run(["git", "init", "-q", "--bare", repository]).status == 0)
        let settings = GitSettings(address: GitAddress(repository), branch: "b", cacheFolder: folder.path + "/cache")
        #expect(run(.listAboveRoot, on: GitRemote(settings)).refusal != nil)
    }
}
