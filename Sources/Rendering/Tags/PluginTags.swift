import Markdown
import Support

/// The tags of plugins and themes that give a picture or source text, and so need no template.
extension BodyHooks {
    /// The diagram goes to the server in its address, in hexadecimal, and servers refuse addresses of 8 KB.
    private static let mostDiagramBytes: Int = 3800

    /// Nil if the tag is not one of these, or lacks what it needs.
    func expandPluginTag(_ tag: TagCall, using renderer: MarkdownRenderer) -> TagOutput? {
        func source(in language: String) -> TagOutput? {
            tag.body.map { code(renderer.text(of: $0), arguments: [], language: language) }
        }
        switch tag.name {
        case "plantuml": return tag.body.flatMap { diagram(renderer.text(of: $0), of: tag) } ?? source(in: "plantuml")
        case "markmap": return source(in: "markdown")
        case "chartjs": return source(in: "json")
        case "score": return source(in: "abc")
        case "inlineimage":
            return tag.parts.word(at: 0).map { inlineImage($0, height: tag.parts.value(after: "height="), of: tag) }
        case "inlineImg":
            return tag.arguments.word(at: 0).map { inlineImage($0, height: tag.arguments.word(at: 1), of: tag) }
        case "fullimage", "fi":
            guard let source = tag.parts.word(at: 0) else { return nil }
            let image = ImageReference(
                source: source.removing(suffix: "@lazy") ?? source, alt: tag.parts.word(at: 1) ?? "",
                title: tag.parts.word(at: 2), location: tag.location)
            return .inline(.building { write(image, to: &$0) })
        default: return nil
        }
    }

    private func inlineImage(_ source: String, height: String?, of tag: TagCall) -> TagOutput {
        let address = resolve(source, as: .image, at: tag.location).address.percentEncodedAddress
        let length = height?.wholeMatch(of: /([0-9.]+)(px|r?em)?/).map { "\($0.1)\($0.2 ?? "px")" } ?? "1.5em"
        return .inline("<img src=\"\(address.htmlEscaped)\" alt=\"\" style=\"height:\(length);vertical-align:middle\">")
    }

    /// A picture drawn by the PlantUML server that the site names; nil if it names none.
    private func diagram(_ source: String, of tag: TagCall) -> TagOutput? {
        guard let setting = context.theme.config["plantuml_server"], !setting.isSwitchedOff,
            let server = setting.text?.trimmed.nonEmpty
        else { return nil }
        guard source.utf8.count <= Self.mostDiagramBytes else {
            diagnostics.append(
                .warning(
                    "this diagram is too long to send to the PlantUML server, so its source is shown", at: tag.location,
                    help: "split it, or save it as a picture"))
            return nil
        }
        let hex: String = .building { for byte in source.utf8 { $0.append(hex: byte, uppercase: false) } }
        let address = (server.removing(suffix: "/") ?? server).percentEncodedAddress + "/svg/~h" + hex
        return .block("<p><img src=\"\(address.htmlEscaped)\" alt=\"\(source.trimmed.htmlEscaped)\"></p>")
    }
}
