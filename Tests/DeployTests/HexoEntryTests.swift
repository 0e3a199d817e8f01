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
        ("", true), ("ignore_hidden: false", false), ("ignore_hidden: {public: false}", false),
        ("ignore_hidden: {other: false}", true),
    ])
    func gitLeavesOutHiddenFilesUnlessTold(setting: String, isIgnored: Bool) throws {
        #expect(try read("type: git\nrepo: /a\n" + setting).target.ignored.covers(path(".env")) == isIgnored)
    }

    @Test func rsyncsExcludesAreIgnored() throws {
        let args = "args: -vz --exclude=*.psd --exclude 'a/b c/' --exclude=/top/***"
        let target = try read("type: rsync\nhost: h\nroot: /www\n" + args).target
        #expect(target.destination == "sftp://h/www")
        let paths = ["x.psd", "d/x.psd", "d/a/b c/e", "top/e", "d/top/e", ".htaccess"]
        #expect(paths.map { target.ignored.covers(path($0)) } == [true, true, true, true, false, false])
    }

    @Test(arguments: [
        ("clear: true", "'clear' has no effect: apus deletes only files that it wrote"),
        ("extend_dirs: [a]", "apus does not send 'extend_dirs'"),
        ("colour: red", "apus does not read 'colour'"),
        ("known_hosts: a", "'known_hosts' is only for targets of type sftp"),
    ])
    func whatHasNoEffectIsNamedWithItsLine(key: String, remark: String) throws {
        let warnings = try read("type: ftpsync\nhost: a\n" + key).warnings
        #expect(warnings.map(\.message) == [remark])
        #expect(warnings.first?.location?.line == 3)
    }

    @Test(arguments: [
        ("type: rsync\nhost: h", "an entry of type rsync needs 'root'"),
        ("type: rsync\nroot: ':www'", "apus cannot deploy to an rsync daemon"),
        ("type: rsync\nroot: a\nrsh: ssh -J b", "apus connects only through plain ssh"),
        ("type: rsync\nroot: a\nargs: -u", "apus deploys this entry over SFTP, and cannot keep to rsync's '-u'"),
        ("type: rsync\nroot: a\nargs: --exclude=a**b", "apus cannot read the pattern 'a**b' as rsync does"),
        ("type: sftp\nexclude: [a]", "apus does not read 'exclude', and would do what it forbids"),
        ("type: ftpsync\nsecure: true", "apus does not read 'secure', and would do what it forbids"),
        ("type: ftpsync\nignore: ['!a']", "apus does not read '!' or groups such as +(a|b) in a pattern"),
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
