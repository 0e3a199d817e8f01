import Support
import TestSupport
import Testing

@testable import Deploy

private func packet(_ body: Bytes) -> Bytes { [0, 0, 0, UInt8(body.count)] + body }

private let replies: [(Bytes, SFTPReply)] = [
    ([101, 0, 0, 0, 7, 0, 0, 0, 2, 0, 0, 0, 2, 110, 111, 0, 0, 0, 0], .status(2, message: "no")),
    ([101, 0, 0, 0, 7, 0, 0, 0, 0], .status(0, message: "")),
    ([103, 0, 0, 0, 7, 0, 0, 0, 1, 9], .data([9])),
    ([104, 0, 0, 0, 7, 0, 0, 0, 1, 0, 0, 0, 1, 97, 0, 0, 0, 0, 0, 0, 0, 0], .names(["a"])),
    (
        [105, 0, 0, 0, 7, 0, 0, 0, 5, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0x81, 0xA4],
        .attributes(.init(size: 1 << 32, permissions: 0o100644))
    ),
]

@Test func aWriteIsEncodedWithA64BitOffset() {
    let encoded = SFTPRequest.write(handle: [5], offset: 1 << 32, bytes: [9]).encoded(id: 258)
    #expect(encoded == packet([6, 0, 0, 1, 2, 0, 0, 0, 1, 5, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 9]))
}

@Test func repliesAreReadHoweverTheStreamIsCut() throws {
    var random = SeededRandom(seed: 3)
    for _ in 0..<100 {
        var (parser, found, stream) = (SFTPReplyParser(), [SFTPReply](), replies.flatMap { packet($0.0) }[...])
        while !stream.isEmpty {
            let piece = stream.prefix(random.int(1...40))
            stream = stream.dropFirst(piece.count)
            parser.append(piece)
            while let (_, reply) = try parser.next() { found.append(reply) }
        }
        #expect(found == replies.map(\.1))
    }
}

@Test func damagedRepliesAreErrorsAndNeverTraps() {
    var (random, rejected) = (SeededRandom(seed: 4), 0)
    for _ in 0..<3000 {
        var (parser, bytes) = (SFTPReplyParser(), packet(random.pick(replies).0))
        for _ in 0..<2 { bytes[random.int(0...bytes.count - 1)] = random.pick([0, 1, 104, 128, 255]) }
        parser.append(bytes[...])
        do { _ = try parser.next() } catch { rejected += 1 }
    }
    #expect(rejected > 1000)
}

@Test func aSecretAnswersOnlyItsOwnQuestion() {
    let environment = [
        "APUS_ASKPASS": "unattended", "APUS_ASKPASS_PASSWORD": "word", "APUS_ASKPASS_PASSPHRASE": "phrase",
        "APUS_ASKPASS_LOGIN": "me@host",
    ]
    #expect(SSHPrompt("me@host's password: ", environment: environment) == .answer("word"))
    #expect(SSHPrompt("Enter passphrase for key '/password': ", environment: environment) == .answer("phrase"))
    #expect(SSHPrompt("Code: ", environment: environment) == .decline("There is no terminal to answer: Code: "))
    let hostKey = "password.example has key SHA256:x.\nContinue (yes/no/[fingerprint])? "
    #expect(SSHPrompt(hostKey, environment: environment) == .decline("password.example has key SHA256:x."))
    #expect(SSHPrompt(hostKey, environment: ["APUS_ASKPASS": "interactive"]) == .askUser(hidingAnswer: false))
    #expect(SSHPrompt("password", environment: [:]) == nil)
}

@Test func netrcGivesTheLoginOfAHostAndUser() {
    let netrc = Netrc(
        Bytes(
            """
            # machine a.example login comment
            machine a.example login one password #1
            macdef init
            password macro

            machine A.example\r
              login two password "x \\"y"
            default login guest password guest
            """.utf8))
    #expect(netrc.login(for: "a.example", user: nil) == .init(machine: "a.example", user: "one", password: "#1"))
    #expect(netrc.login(for: "a.example", user: "two")?.password == "x \"y")
    #expect(netrc.login(for: "b.example", user: nil)?.user == "guest")
    #expect(netrc.login(for: "b.example", user: "one") == nil)
}

@Test(arguments: ["a\nb", "a\rb", "a\\b", " a", "a /b"])
func ftpRefusesNamesThatItWouldChange(name: String) {
    let remote = FTPRemote(FTPSettings(host: "127.0.0.1", port: 21, user: "", password: "", root: ""))
    #expect(remote.objection(to: path(name)) != nil)
    #expect(remote.objection(to: path("a b/随记")) == nil)
}

@Test func onlyTheFilesOfAListingGiveSizes() {
    let listing = """
        total 3\r
        -rw-r--r--    1 1000     1000        20000 Dec 25 06:06 plain\r
        drwxr-xr-x    2 1000     1000         4096 Dec 25 06:06 folder\r
        -rw-r--r--    1 me          7 Dec 25 06:06 no group\r
        12-25-26  06:06AM                20000 windows\r
        """
    #expect(FTPListing(Bytes(listing.utf8)).sizes == ["plain": 20000, "no group": 7, "windows": 20000])
    #expect(FTPListing.names(in: Bytes(".\r\n..\r\n/a/b c\r\nd\n".utf8)) == ["b c", "d"])
}
