import LenientCoding
import Support
import TestSupport
import Testing

@testable import Deploy

@Suite struct TargetChoiceTests {
    private let entries = "- {type: git, repo: /a}\n- {type: sftp, host: b, cname: c}\n- {type: git, repo: /d}"

    private func choose(_ name: String?, files: [String] = [], hexo: String? = nil) throws -> [TargetFile] {
        let yaml = "type: folder\nremote: /www"
        let site = try TemporaryFolder(Dictionary(uniqueKeysWithValues: files.map { ("deploy/\($0).yml", yaml) }))
        defer { withExtendedLifetime(site) {} }
        var warnings: [Diagnostic] = []
        return try TargetFile.chosen(
            named: name, inSiteAt: site.path, hexoDeploy: hexo.map { Node(builtIn: $0) }, environment: [:],
            warnings: &warnings
        ) { SourceFile(path: $0, text: yaml) }
    }

    @Test func withoutANameAFileComesBeforeHexosEntries() throws {
        #expect(try choose(nil, files: ["a", "production"], hexo: entries).map(\.name) == ["production"])
        #expect(try choose(nil, files: ["a"], hexo: entries).map(\.name) == ["a"])
        #expect(try choose(nil, hexo: entries).map(\.name) == ["git", "sftp", "git-2"])
    }

    @Test func aNamePicksAFileOrElseEntries() throws {
        #expect(try choose("git", files: ["git"], hexo: entries).map(\.target.destination) == ["/www"])
        #expect(try choose("git", files: ["a"], hexo: entries).map(\.name) == ["git", "git-2"])
        #expect(try choose("git-2", hexo: entries).map(\.name) == ["git-2"])
    }

    @Test func aChoiceThatCannotBeMadeIsAnError() {
        #expect(message { try choose(nil) } == "this site has no deploy target")
        #expect(message { try choose(nil, files: ["a", "b"]) } == "name the target to use")
        #expect(message { try choose("c", files: ["a"]) } == "there is no deploy/c.yml")
        #expect(message { try choose("c", hexo: entries) } == "there is no deploy target 'c'")
    }

    @Test func domainsLeadToTheFirstTargetThatSaysWhere() throws {
        #expect(try choose(nil, hexo: entries).forDomains?.name == "sftp")
        #expect(try choose("git", hexo: entries).forDomains?.name == "git")
    }
}
