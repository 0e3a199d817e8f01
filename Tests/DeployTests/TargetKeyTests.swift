import LenientCoding
import Support
import TestSupport
import Testing

@testable import Deploy

/// The one target of a site whose `deploy/production.yml` is `yaml`.
private func read(_ yaml: String) throws -> (target: DeployTarget, warnings: [Diagnostic]) {
    let site = try TemporaryFolder(["deploy/production.yml": yaml])
    var warnings: [Diagnostic] = []
    let file = try TargetFile(named: nil, inSiteAt: site.path, warnings: &warnings) { SourceFile(path: $0, text: yaml) }
    return withExtendedLifetime(site) { (file.target, warnings) }
}

private let login = "host: example.com\nport: 2\nuser: me\nremote: /www\npassword_env: P\n"

@Suite struct TargetKeyTests {
    @Test func aKeyOfAnotherKindGetsAWarningAtItsPlace() throws {
        let found = try read("type: folder\nremote: /www\nport: none\n")
        #expect(found.target.destination == "/www")
        #expect(
            found.warnings.map(\.description) == [
                """
                deploy/production.yml:3:1: warning: 'port' is only for targets of type sftp, ftps or ftp
                  3 | port: none
                    | ^~~~
                  help: this target is of type folder; remove the key, or correct 'type'
                """
            ])
    }

    @Test(arguments: [
        ("type: folder\nremote: /www", "/www"),
        ("type: ftp\n" + login, "ftp://example.com/www"),
        ("type: ftps\ntls: implicit\nca_file: a\n" + login, "ftps://example.com/www"),
        ("type: sftp\nidentity_file: a\nknown_hosts: b\npassphrase_env: C\n" + login, "sftp://example.com/www"),
        ("type: git\nrepo: /a\nbranch: b\nuser: c\ntoken: $D\ntoken_env: E\nmessage: f\nname: g\nemail: h", "/a (b)"),
        ("type: s3\nbucket: a\nremote: b\nregion: c\nacl: d\nca_file: e\naddressing: path", "s3://a/b/"),
        ("type: s3\nbucket: a\nprefix: b\nendpoint: c\naccess_key_env: D\nsecret_key_env: E", "s3://a/b/"),
        ("type: s3\nbucket: a\nregion: b\ncache_control: c\npage_cache_control: d", "s3://a/"),
    ])
    func eachKindTakesItsOwnKeysAndTheSharedOnes(keys: String, destination: String) throws {
        let found = try read(keys + "\nignore: a\nhistory: 2\ntimeout: 3\nconnections: 4\ncname: b\naddress: c\n")
        #expect(found.warnings.map(\.message) == [])
        #expect(found.target.destination == destination)
        #expect(found.target.options.timeoutSeconds == 3)
    }

    @Test func aForeignKeyIsNotTakenForASlipButASlipIs() throws {
        let found = try read("type: sftp\nhost: a\nname: me\nidentity_fil: b\nbucket:\n")
        #expect(
            found.warnings.inReadingOrder().map(\.message) == [
                "'name' is only for targets of type git", "apus does not use 'identity_fil'",
            ])
    }

    @Test func aForeignSecretIsNotQuoted() throws {
        let warnings = try read("type: folder\nremote: /www\ntoken: hunter2\n").warnings
        #expect(warnings.count == 1)
        #expect(!warnings.description.contains("hunter2"))
    }

    @Test(arguments: [
        ("type: ftp\nhost: a\ntls: explicit", "'tls' is only for targets of type ftps"),
        ("type: folder", "a target of type folder needs 'remote'"),
        ("type: git", "a target of type git needs 'repo'"),
        ("type: s3\nregion: a", "a target of type s3 needs 'bucket'"),
        ("type: sftp\nhost: a:22", "this is not a host name"),
        ("type: ftps\nhost: a\nport: 0", "'port' must be from 1 to 65535"),
        ("host: a", "'type' is missing"),
    ])
    func mistakesStopTheTarget(yaml: String, error: String) {
        #expect(message { try read(yaml) } == error)
    }

    @Test(arguments: [("host: a", "a"), ("host: a\ncname: b", "b"), ("cname: b\naddress: [c, d]", "c")])
    func anyKindMayNameItsWebServer(keys: String, name: String) throws {
        #expect(try read("type: folder\nremote: /www\n" + keys).target.webServerName == name)
    }
}
