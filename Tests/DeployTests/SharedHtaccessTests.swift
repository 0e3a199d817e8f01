import Support
import Testing

@testable import Deploy

private let handler = "AddHandler application/x-httpd-ea-php81 .php\r\n"
private let blocked = "Deny from 192.0.2.1\n"

private func block(_ rule: String) -> String { "# BEGIN apus\n\(rule)\n# END apus\n" }
private func site(_ rules: String?) -> Site {
    ["index.html": "home", "a.css": "a"].merging(rules.map { [".htaccess": $0] } ?? [:]) { $1 }
}

@Suite struct SharedHtaccessTests {
    @Test func theHostsRulesOutlastDeploysAndRollbacks() throws {
        let rig = try Rig(hostHas: [".htaccess": handler])
        try rig.deploy(site(block("one")))
        #expect(try rig.live()[".htaccess"] == block("one") + handler)
        #expect(try rig.deploy(site(block("one"))).isEmpty)
        #expect(try rig.deployer().verify().isSound)

        try rig.folder.write("www/.htaccess", blocked + block("one") + handler)
        try rig.deploy(site(block("two")))
        #expect(try rig.live()[".htaccess"] == blocked + block("two") + handler)
        try rig.deployer().rollBack()
        #expect(try rig.live()[".htaccess"] == blocked + block("one") + handler)
        try rig.deployer().rollBack()
        #expect(try rig.live() == [".htaccess": blocked + handler])
    }

    @Test(arguments: [handler, nil])
    func switchingTheRulesOffRemovesOnlyTheBlock(theirs: String?) throws {
        let rig = try Rig(hostHas: theirs.map { [".htaccess": $0] } ?? [:])
        try rig.deploy(site(block("one")))
        try rig.deploy(site(nil))
        #expect(try rig.deploy(site(nil)).isEmpty)
        #expect(try rig.live() == site(theirs))
    }

    @Test func aFileFromTheSourcesIsSentAsItIs() throws {
        let rig = try Rig(hostHas: [".htaccess": handler])
        try rig.deploy(site("Options -Indexes\n"))
        #expect(try rig.live() == site("Options -Indexes\n"))
        #expect(try rig.savedCopies() == [".htaccess": handler])
    }

    @Test(arguments: [
        "", "<IfModule mod_rewrite.c>\nRewriteEngine On\nRewriteRule ^a$ /b/ [R=301,NE,L]\n</IfModule>\n",
    ])
    func theUnmarkedRulesOfVersion1BecomeTheBlock(redirects: String) throws {
        let unmarked =
            "# Written by apus because of 'htaccess: true'. An .htaccess in the source folder replaces it.\n"
            + "ErrorDocument 404 /404.html\n" + redirects
        let added = "<IfModule mod_rewrite.c>\nRewriteEngine On\nRewriteRule . /index.php [L]\n</IfModule>\n"
        let rig = try Rig(hostHas: [".htaccess": unmarked + added])
        try rig.deploy(site(block("one")))
        #expect(try rig.live()[".htaccess"] == block("one") + added)
    }
}
