import Highlighting
import Markdown
import Support

extension BodyHooks {
    /// Markup can make code twenty times as long, so a document's code past this many bytes stays plain.
    private static let mostMarkedUpBytes: Int = 1 << 20

    func write(_ code: CodeBlock, to output: inout TextBuffer) {
        let language = Language(named: code.language)
        guard language == nil, code.language.lowercased() == "mermaid" else {
            return writeFigure(code, in: language, to: &output)
        }
        usesDiagrams = true
        output.append("<pre class=\"mermaid\">")
        output.append(escaping: code.code)
        output.append("</pre>")
    }

    private func writeFigure(_ code: CodeBlock, in language: Language?, to output: inout TextBuffer) {
        codeBytes += code.code.count
        let isPlain = codeBytes > Self.mostMarkedUpBytes
        let isNumbered = !isPlain && code.lineNumbers ?? (code.firstLine != nil || context.numbersCodeLines)
        let first = code.firstLine ?? 1
        output.append(isNumbered ? "<figure class=\"code numbered\"" : "<figure class=\"code\"")
        output.append(attribute: "data-lang", language?.title ?? code.language.nonEmpty)
        if isNumbered {
            output.append(" style=\"--first:")
            output.append(number: first)
            output.append(";--digits:")
            output.append(number: String(first + max(0, Listing.lineCount(of: code.code) - 1)).utf8.count)
            output.append("\"")
        }
        output.append(">")
        code.writeCaption(to: &output)
        output.append("<pre tabindex=\"0\"><code")
        if let name = language?.names.first ?? code.language.nonEmpty {
            output.append(" class=\"language-")
            output.append(escaping: name)
            output.append("\"")
        }
        output.append(">")
        // As in Hexo, marks name lines by the numbers that they show.
        let marks = code.markedLines.map { $0.lowerBound - first + 1...$0.upperBound - first + 1 }
        let listing = Listing(language: language, wrapsLines: isNumbered || !marks.isEmpty, markedLines: marks)
        if isPlain { output.append(escaping: code.code) } else { listing.write(code.code, to: &output) }
        output.append("</code></pre></figure>")
    }
}
