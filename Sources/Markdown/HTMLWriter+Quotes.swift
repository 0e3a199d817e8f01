import Support

extension HTMLWriter {
    func openQuote(_ node: SyntaxNode, to output: inout TextBuffer) {
        output.append("<blockquote>\n")
    }

    func closeQuote(_ node: SyntaxNode, to output: inout TextBuffer) {
        output.endLine()
        output.append("</blockquote>\n")
    }
}
