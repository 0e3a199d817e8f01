import Markdown
import Support

extension BodyHooks {
    func write(_ code: CodeBlock, to output: inout TextBuffer) {
        guard code.language.lowercased() == "mermaid" else { return code.writePlain(to: &output) }
        usesDiagrams = true
        output.append("<pre class=\"mermaid\">")
        output.append(escaping: code.code)
        output.append("</pre>")
    }
}
