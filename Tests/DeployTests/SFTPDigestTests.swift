import Support
import Testing

@testable import Deploy

@Test(arguments: [false, true])
func aDigestIsReadWithOrWithoutTheExtensionsName(isNamed: Bool) throws {
    let name: Bytes = isNamed ? [0, 0, 0, 10] + Bytes("check-file".utf8) : []
    let method: Bytes = [0, 0, 0, 3] + Bytes("md5".utf8)
    let body: Bytes = [201, 0, 0, 0, 7] + name + method + [1, 2]
    let packet: Bytes = [0, 0, 0, UInt8(body.count)] + body
    var parser = SFTPReplyParser()
    parser.append(packet[...])
    #expect(try parser.next()?.reply == .digest(method: "md5", [1, 2]))
}
