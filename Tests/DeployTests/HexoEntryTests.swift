import LenientCoding
import Support
import Testing

@testable import Deploy

@Suite struct HexoEntryTests {
    private func read(_ yaml: String, environment: [String: String] = [:]) throws -> (
        target: DeployTarget, warnings: [Diagnostic]
    ) {
        let entry = try #require(HexoEntry.all(in: Node(builtIn: yaml), environment: environment).first)
        var warnings: [Diagnostic] = []
        let target = try entry.target(warnings: &warnings)
        return (target, warnings)
    }

    @Test func hexosKeysBecomeOurs() throws {
        let found = try read("type: sftp\nhost: example.com\nremotePath: /www\npass: word\nhistory: 2")
        #expect(found.target.destination == "sftp://example.com/www")
        #expect(found.target.historyLength == 2)
        #expect(found.warnings.map(\.message) == ["a password is kept in this file"])
    }

    @Test func theEnvironmentMayNameTheRepository() throws {
        #expect(try read("type: git", environment: ["HEXO_DEPLOYER_REPO": "/a,b"]).target.destination == "/a (b)")
    }

    @Test func ignoreHiddenAddsToTheIgnoredFiles() throws {
        let ignored = try read("type: git\nrepo: /a\nignore_hidden: true\nignore: '*.psd'").target.ignored
        #expect(["a/.b", "c.psd", "d.html"].map { ignored.covers(path($0)) } == [true, true, false])
    }

    @Test(arguments: [
        ("clear: true", "'clear' has no effect: apus deletes only files that it wrote"),
        ("extend_dirs: [a]", "apus does not send 'extend_dirs'"),
        ("known_hosts: a", "'known_hosts' is only for targets of type sftp"),
    ])
    func whatHasNoEffectIsNamedWithItsLine(key: String, remark: String) throws {
        let warnings = try read("type: ftpsync\nhost: a\n" + key).warnings
        #expect(warnings.map(\.message) == [remark])
        #expect(warnings.first?.location?.line == 3)
    }

    @Test(arguments: [
        ("type: heroku", "apus cannot deploy an entry of type 'heroku'"),
        (
            "type: git\nrepo: /a\nignore_pattern: b",
            "apus does not read 'ignore_pattern', and would publish what it hides"
        ),
    ])
    func whatCannotBeHonouredIsAnError(yaml: String, error: String) {
        #expect(message { try read(yaml) } == error)
    }
}
