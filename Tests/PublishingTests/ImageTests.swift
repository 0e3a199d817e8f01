import Support
import TestSupport
import Testing

@testable import Publishing
@testable import Rendering

private func svg(_ width: Int, _ height: Int) -> String { "<svg width=\"\(width)\" height=\"\(height)\"></svg>" }

private func header(_ bytes: Bytes) -> ImageHeader? {
    ImageHeader.read { offset, count in Bytes(bytes.dropFirst(offset).prefix(count)) }
}

private func bytes(hex: String) -> Bytes {
    let digits = hex.utf8.compactMap(\.hexValue)
    return stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] }
}

private func blog(_ body: String, header: String = "", settings: String = "") throws -> TestSite {
    let site = try TestSite(settings: settings)
    try site.folder.write("content/wide.svg", svg(400, 200))
    try site.folder.write("content/tall.svg", svg(100, 300))
    try site.post("x", header, body: body)
    return site
}

/// Headers of images that are shown 30 wide and 20 high. The JPEG and the AVIF are stored on their sides.
private let samples: [String] = [
    "89504e470d0a1a0a 0000000d 49484452 0000001e 00000014 0802000000 00000000",
    "474946383961 1e00 1400",
    "ffd8 ffe1 001c 457869660000 4d4d002a00000008 0001 0112 0003 00000001 0006 ffc2 0011 08 001e 0014 03",
    "52494646 00000000 57454250 56503858 0a000000 00000000 1d0000 130000",
    "424d 00000000 00000000 00000000 28000000 1e000000 ecffffff",
    """
    0000000c 66747970 61766966 00000068 6d657461 00000000 0000000e 7069746d 00000000 0002 0000004e 69707270
    00000025 6970636f 00000014 69737065 00000000 00000014 0000001e 00000009 69726f74 01
    00000018 69706d61 00000000 00000002 0001 00 0002 02 01 82
    """,
]

@Test(arguments: samples)
func headersGiveTheShownSize(hex: String) throws {
    let read = try #require(header(bytes(hex: hex)))
    #expect([read.width, read.height] == [30, 20])
}

@Test(arguments: samples)
func damagedHeadersGiveAUsableSizeOrNone(hex: String) {
    let whole = bytes(hex: hex)
    for index in whole.indices {
        let changed = [0, 1, 0x7F, 0x80, 0xFF].map { whole[..<index] + [$0] + whole[(index + 1)...] }
        for damaged in changed + [whole[..<index]] {
            #expect(header(Bytes(damaged)).map { $0.width > 0 && $0.height > 0 } != false)
        }
    }
}

@Test(arguments: [
    ("<?xml version='1.0'?><!-- <svg width='1'> --><svg viewBox='0,0 30 20'>", [30, 20]),
    ("<svg width='72pt' viewBox='0 0 2 1'>", [96, 48]),
    ("<svg width='100%' height='100%' viewBox='0 0 30 20'>", [30, 20]),
    ("<svg width='1e999' height='nan'>", []),
    ("<html><svg width='3' height='2'>", []),
])
func drawingsHaveSizes(text: String, size: [Int]) {
    #expect((header(Bytes(text.utf8)).map { [$0.width, $0.height] } ?? []) == size)
}

@Test(arguments: [
    ("![a](/wide.svg)", #"alt="a" width="400" height="200" loading="lazy" decoding="async">"#),
    ("{% img /wide.svg 100 %}", #"width="100" height="50" loading"#),
    ("<img src=/wide.svg height=50>", #"height=50 width="100" loading"#),
    (#"<img src="/wide.svg" loading="eager" />"#, #""eager" width="400" height="200" decoding="async" />"#),
    (#"<img src="/wide.svg" width="50%">"#, #"width="50%" loading"#),
    (#"<img src="/wide.svg" style="height: 1em">"#, #"1em" loading"#),
    ("![](https://example.com/wide.svg?v=1)", #"width="400" height="200""#),
    ("![](https://example.org/wide.svg)", #"alt="" loading="lazy""#),
    ("<div><img src=/wide.svg alt=></div>", #"alt="" width="400""#),
    ("`<img src=/wide.svg>`", "&lt;img src=/wide.svg&gt;"),
])
func imagesAreCompleted(markdown: String, html: String) throws {
    let content = try blog(markdown).show("{{ page.content }}", at: "x/index.html")
    #expect(content.contains(html))
}

@Test func coversHaveSizes() throws {
    let site = try blog("Words.", header: "cover: /tall.svg")
    let shown = try site.show(
        "{{ page.cover_width }} {{ page.cover_height }} {{ page.uses_gallery }}", at: "x/index.html")
    #expect(shown.lowercased() == "100 300 false")
}

@Test func picturesGoIntoTheShortestColumn() {
    let places = Waterfall.places(of: [3, 0.5, 1, 1, 1, 1], columns: 3, gap: 8, width: 760)
    #expect(places.map(\.column) == [0, 1, 2, 1, 2, 1])
    #expect(places.last == Waterfall.Place(column: 1, row: 2, above: 1.5))
}

@Test(arguments: [
    ("", "--columns:4;--phone-columns:2;--gap:8px", 0), ("1 20", "--columns:1;--phone-columns:1;--gap:20px", 0),
    ("true,220,10", "--columns:4;", 0), (",220,10", "--columns:4;", 0), ("0 -1", "--columns:4;", 2),
])
func galleriesTakeColumnsAndGap(arguments: String, style: String, warnings: Int) throws {
    let site = try blog(
        "{% gallery \(arguments) %}\n![a](/tall.svg)\n{% endgallery %}",
        settings: "theme_config: {gallery: {columns: 4}}")
    #expect(try site.build().file("x/index.html", has: style))
    #expect(site.said.count == warnings)
}

@Test func galleriesKeepLinksAndText() throws {
    let site = try blog(
        """
        {% gallery %}
        ![<a>](/tall.svg)
        [![b](/wide.svg)](https://example.org/)
        ![](https://example.org/c.png)

        Taken in *May*.
        {% endgallery %}
        """)
    let html = try site.show("{{ page.uses_gallery and page.content }}", at: "x/index.html")
    #expect(html.contains(#"<a href="/tall.svg" style="--ratio:3.0;--column:1;"#))
    #expect(html.contains(#"<a href="https://example.org/" style="--ratio:0.5;--column:2;"#))
    #expect(html.contains(#"c.png" style="--ratio:0.75;--column:3;"#))
    #expect(html.contains(#"alt="&lt;a&gt;" width="100" height="300""#))
    #expect(html.ranges(of: "data-picture").count == 2)
    #expect(html.trimmed.hasSuffix("</div>\n<p>Taken in <em>May</em>.</p>"))
}

@Test func photosMakeAGallery() throws {
    let site = try blog("Words.", header: "layout: gallery\nphotos: [/wide.svg, /tall.svg]")
    #expect(try site.build().file("x/index.html", has: "<p>Words.</p>"))
    let html = try site.show("{{ page.uses_gallery and page.gallery }}", at: "x/index.html")
    #expect(html.contains(#"<img src="/tall.svg" alt="" width="100" height="300""#))
}
