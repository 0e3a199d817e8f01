import Support
import Testing

@testable import Deploy

private let site: Site = ["index.html": "home", "a/b/index.html": "page", "style.css": "style", "empty": ""]

private func damagedRig() throws -> Rig {
    let rig = try Rig()
    try rig.deploy(site.merging(["index.html": "first"]) { $1 })
    try rig.deploy(site)
    try rig.folder.write("www/index.html", "HOME")
    try rig.folder.write("www/style.css", "longer style")
    try Files.removeTree(rig.root + "/a")
    return rig
}

@Test func filesThatApusDidNotWriteAreListedButAreNoDamage() throws {
    let rig = try Rig(hostHas: ["a/b/theirs": "", "cgi/deep/form.pl": "", ".hidden": "", "logs/today": ""])
    try rig.deploy(site)
    let found = try rig.deployer { $0.ignored = IgnoreRules(["/logs/"]) }.verify()
    #expect(found.isSound && found.checkedCount == 4)
    #expect(found.foreign == [".hidden", "a/b/theirs", "cgi/deep/form.pl"])
}

@Test func anyMachineRepairsWhatVerifyFound() throws {
    let rig = try damagedRig()
    for _ in 1...2 {
        let found = try rig.deployer(on: "laptop").verify()
        #expect(found.changed == [path("index.html"), path("style.css")] && found.missing == [path("a/b/index.html")])
    }
    #expect(try rig.deploy(site, on: "third").uploads.count == 3)
    #expect(try rig.live() == site)
    #expect(try rig.savedCopies(on: "third").values.sorted() == ["HOME", "longer style"])
    #expect(try rig.deploy(site).isEmpty)
    try rig.deployer().rollBack()
    #expect(try rig.live() == site.merging(["index.html": "first"]) { $1 })
}

@Test func aRollbackRepairsToo() throws {
    let rig = try damagedRig()
    _ = try rig.deployer().verify()
    try rig.deployer().rollBack()
    #expect(try rig.live() == site.merging(["index.html": "first"]) { $1 })
}

@Test func aRepairMayDieAtAnyOperation() throws {
    for step in 1...40 {
        let rig = try damagedRig()
        _ = try rig.deployer().verify()
        let remote = rig.remote()
        remote.fault = (.deathAfter, step)
        _ = rig.failure(of: site, over: remote)
        try rig.deploy(site)
        #expect(try rig.live() == site, "died at \(step)")
    }
}

@Test func aDryVerifyRecordsNothing() throws {
    let rig = try damagedRig()
    let before = try rig.folder.files(in: "www")
    #expect(try !rig.deployer { $0.isDryRun = true }.verify().isSound)
    #expect(try rig.folder.files(in: "www") == before)
}
