import Support
import Testing

@testable import Deploy

private let redirect = #"<meta http-equiv="refresh" content="0; url=/elsewhere/">"#

extension Rig {
    fileprivate var caseless: FaultyRemote {
        let remote = remote()
        remote.ignoresCase = true
        return remote
    }
}

@Test(arguments: [("iOS", "ios"), ("ios", "iOS")])
func aRedirectNeverReplacesThePageThatDiffersOnlyInCase(page: String, twin: String) throws {
    let real: Site = ["tags/\(page)/index.html": "posts"]
    let site = real.merging(["tags/\(twin)/index.html": redirect]) { $1 }
    let (rig, exact) = (try Rig(), try Rig())
    try rig.deploy(site, over: rig.caseless)
    #expect(try rig.live() == real)
    #expect(try rig.deploy(site, over: rig.caseless).isEmpty)
    try exact.deploy(site)
    #expect(try exact.live() == site)
}

@Test func twoFilesThatTheHostCannotTellApartAreRefused() throws {
    let rig = try Rig()
    #expect(
        rig.failure(of: ["A.png": "1", "a.png": "2"], over: rig.caseless)
            == "the host ignores letter case, so it cannot hold both A.png and a.png")
    #expect(try rig.live().isEmpty)
}

@Test func aRenameByCaseKeepsTheFileWhereverTheDeployDies() throws {
    let before: Site = ["Tea.html": "1", "Tags/x.html": "x", "a": "", "b": ""]
    let after: Site = ["tea.html": "2", "tags/x.html": "x", "a": "", "b": ""]
    for step in 1...30 {
        let rig = try Rig()
        try rig.deploy(before, over: rig.caseless)
        let remote = rig.caseless
        remote.fault = (.deathAfter, step)
        _ = rig.failure(of: after, over: remote)
        try rig.deploy(after, over: rig.caseless)
        let live = try rig.live().map { ($0.lowercased(), $1) }
        #expect(Dictionary(uniqueKeysWithValues: live) == after, "died at \(step)")
        let found = try rig.deployer(over: rig.caseless).verify()
        #expect(found.isSound && found.foreign.isEmpty, "died at \(step)")
        #expect(try rig.savedCopies().isEmpty, "died at \(step)")
        try rig.deployer(over: rig.caseless).rollBack()
        #expect(try rig.live() == before, "died at \(step)")
    }
}
