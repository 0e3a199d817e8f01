import Support
import Testing

@Suite struct XMLTreeTests {
    private func parse(_ text: String) throws(Diagnostic) -> XMLTree {
        try XMLTree(parsing: SourceFile(path: "map.xml", text: text))
    }

    private func failure(of text: String) -> Diagnostic? {
        do { _ = try parse(text) } catch { return error }
        return nil
    }

    @Test func namesAreLocalAndCDATAIsText() throws {
        let root = try parse(
            """

            <?xml version="1.0" encoding="GBK"?>
            <s:set xmlns:s="urn:s"><s:url id="a&amp;b"><s:loc>/茶?a&amp;<![CDATA[<b>]]><!-- c -->&#x41;</s:loc></s:url>
            <s:url><s:loc/></s:url></s:set>
            """)
        #expect(root.name == "set")
        #expect(root.children(named: "url").map(\.attributes) == [["id": "a&b"], [:]])
        #expect(root.children.first?.text(of: "loc") == "/茶?a&<b>A")
        #expect(root.descendants(named: "loc").map(\.text) == ["/茶?a&<b>A", ""])
    }

    @Test func theFirstMistakeIsReportedWithItsLine() throws {
        let error = try #require(failure(of: "\n<a>\n<b>x & y</b>\n<c>\n</a>"))
        #expect(error.message.hasPrefix("this is not well-formed XML: "))
        #expect(error.location?.line == 3)
    }

    @Test(arguments: ["", " ", "words", "<a>", "<a>&nbsp;</a>", String(repeating: "<a>", count: 300)])
    func malformedTextIsAnError(text: String) {
        #expect(failure(of: text)?.path == "map.xml")
    }

    @Test(arguments: [
        "<!DOCTYPE a [<!ENTITY e 'text'>]><a>&e;</a>", "<!DOCTYPE a [<!ENTITY e 'text'>]><a b='&e;'/>",
        "<!DOCTYPE a [<!ENTITY e SYSTEM 'absent.txt'>]><a>&e;</a>",
    ])
    func declaredEntitiesAreNotExpanded(text: String) {
        #expect(failure(of: text)?.message == "apus does not expand the entity '&e;'")
    }
}
