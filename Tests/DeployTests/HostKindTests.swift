import LenientCoding
import Support
import Testing

@testable import Deploy

@Suite struct HostKindTests {
    private func entries(_ yaml: String) throws -> [String] {
        var warnings: [Diagnostic] = []
        return try TargetFile.fromHexo(Node(builtIn: yaml), named: nil, environment: [:], warnings: &warnings)
            .map { "\($0.name) \($0.target.destination)" }
    }

    @Test(arguments: [
        ("repo: git@github.com:me/me.github.io.git", "git@github.com:me/me.github.io.git (master)"),
        ("repo: https://github.com/me/blog.git", "https://github.com/me/blog.git (gh-pages)"),
        ("repo: https://github.com/me/blog", "https://github.com/me/blog (master)"),
        ("repository: git@coding.net:me/blog.git", "git@coding.net:me/blog.git (coding-pages)"),
        ("repo: /blog.git, pages", "/blog.git (pages)"),
        ("repo: /blog.git,pages\nbranch: main", "/blog.git (main)"),
        ("repo: {url: /blog.git, branch: pages}", "/blog.git (pages)"),
        ("repo: https://me:p@ss@example.com/blog.git", "https://example.com/blog.git (master)"),
    ])
    func hexoRepositoriesGetHexosBranch(keys: String, destination: String) throws {
        #expect(try entries("type: git\n" + keys) == ["git " + destination])
    }

    @Test func hexoEntriesAreNamedByType() throws {
        let yaml =
            "- {type: git, repo: {b: /b, a: '/a,x'}}\n- {type: ftpsync, host: \"\u{200B}example.com\"}\n- type: ''"
        #expect(try entries(yaml) == ["git /b (master)", "git-2 /a (x)", "ftpsync ftp://example.com/"])
    }

    @Test(arguments: [
        "type: git\nrepo: <repository url>", "type: git\nrepo: https://github.com/<username>/<project>",
        "type: git\nrepo: /a\nbranch: [branch]", "type: sftp\nhost: example.com\npass: <password>",
    ])
    func placeholdersAreRefused(yaml: String) {
        #expect { try entries(yaml) } throws: { "\($0)".contains("still holds a placeholder") }
    }

    @Test func commitMessagesTellTheTime() {
        var settings = GitSettings(address: GitAddress("/a"), branch: "b", cacheFolder: "")
        let time = Moment(
            seconds: CivilTime(year: 2024, month: 5, day: 7, hour: 1, minute: 3).seconds, offset: 8 * 3600)
        #expect(settings.commitMessage(at: time) == "Site updated: 2024-05-07 09:03:00")
        settings.message = "{{now(\"YY年M月D日\")}}"
        #expect(settings.commitMessage(at: time) == "24年5月7日")
        settings.message = "{{ now('[day] DD at H:m') }}"
        #expect(settings.commitMessage(at: time) == "[day] 07 at 9:3")
    }

    @Test(arguments: [
        ("s3.eu-west-1.amazonaws.com", "eu-west-1", true), ("https://a1.r2.cloudflarestorage.com/", "auto", false),
        ("oss-cn-hangzhou.aliyuncs.com", "cn-hangzhou", true), ("cos.ap-guangzhou.myqcloud.com", "ap-guangzhou", true),
        ("s3.oss-cn-beijing-internal.aliyuncs.com", "cn-beijing", true),
    ])
    func anEndpointTellsItsRegionAndAddressing(written: String, region: String, isVirtual: Bool) throws {
        let endpoint = try #require(S3Endpoint(written))
        #expect(endpoint.scheme == "https" && endpoint.region == region)
        #expect(endpoint.prefersInHost("blog") == isVirtual)
    }

    @Test func addressesAreInCanonicalForm() throws {
        let settings = S3Settings(
            endpoint: try #require(S3Endpoint("example.com:9000")), region: "auto", bucket: "blog",
            addressing: .virtual, accessKey: "", secretKey: "")
        #expect(
            settings.url(key: "随/a b+=~/", query: ["prefix": "a/", "delimiter": ""])
                == "https://blog.example.com:9000/%E9%9A%8F/a%20b%2B%3D~/?delimiter=&prefix=a%2F")
    }
}
