import Support
import Testing

@Test(arguments: [
    ("&alpha;&Alpha;&thetasym;", "αΑϑ"), ("&amp;&lt;&gt;&quot;&apos;", "&<>\"'"), ("&euro;&hellip;&nbsp;", "€…\u{A0}"),
    ("&#65;&#x42;", "AB"), ("&unknown; &; &amp", "&unknown; &; &amp"),
])
func entitiesOfHTML4AreDecoded(html: String, text: String) {
    #expect(HTMLText.plain(html) == text)
    #expect(html.withBytes(HTMLText.decodingEntities) == text)
}
