import Support

extension HTMLWriter {
    /// The id needs the finished text, so the opening tag is put in front of the content afterwards.
    func closeHeading(_ node: SyntaxNode, to output: inout TextBuffer) {
        let content = output.withBytes { String(utf8: $0.slice(headingStart..<$0.count)) }
        output.truncate(to: headingStart)
        let (level, text) = (node.headingLevel, HTMLText.plain(Footnotes.removingReferences(from: content)))
        let id = options.headingIDs ? renderer.outline.newID(for: text, letterCase: options.headingIDCase) : ""
        renderer.outline.add(Heading(level: level, id: id, text: text), at: pieces.offset(ofLine: node.line))
        output.append("<h")
        output.append(number: level)
        if options.headingIDs {
            output.append(" id=\"")
            output.append(escaping: id)
            output.append("\"")
        }
        output.append(">")
        output.append(text: content)
        output.append("</h")
        output.append(number: level)
        output.append(">\n")
    }
}
