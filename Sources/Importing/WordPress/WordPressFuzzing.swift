import Support

/// Runs the parsers of the WordPress import on any bytes, as an export and as a post's text. It touches no file.
package func fuzzWordPressImport(_ bytes: Bytes) {
    var rest = bytes[...]
    var index = ExportIndex()
    var items: [ExportElement] = []
    let source: ExportStream.Source = { buffer in
        let chunk = rest.prefix(buffer.count)
        buffer.copyBytes(from: chunk)
        rest = rest.dropFirst(chunk.count)
        return chunk.count
    }
    let stream = ExportStream(name: "export.xml", source: source) {
        index.add($0)
        items.append($0)
    }
    try? stream.run()
    let notes = ExportNotes()
    let addresses = BlogAddresses(index)
    let links = BlogLinks(index: index, addresses: addresses, uploads: nil, notes: notes)
    let converter = PostText(index: index, links: links, notes: notes, postID: "1")
    _ = BlogMenu(index: index, addresses: addresses, links: links).setting(notes: notes)
    _ = converter.markdown(of: String(decoding: bytes, as: UTF8.self))
    for item in items {
        _ = converter.markdown(of: item["content:encoded"])
        _ = ReaderComments(of: item).setting
        _ = addresses.aliases(of: item)
    }
}
