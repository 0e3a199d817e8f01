import Content
import Markdown
import Support

extension Option {
    static let gfm: Option = Option(name: "gfm", summary: "Follow the bare GitHub specification, with no additions")
}

extension Command {
    static let render: Command = Command(
        name: "render", operands: "[FILE]", operandCount: 0...1, completion: .files,
        summary: "Print Markdown as an HTML fragment",
        details: "Reads standard input if there is no FILE. Inside a site, its Markdown settings apply.",
        options: [.gfm, .site]
    ) { invocation in
        var diagnostics: [Diagnostic] = []
        let isBare = invocation.has(.gfm)
        let site =
            try isBare
            ? nil
            : (invocation[.site] ?? SiteFolder.find(atOrAbove: Files.currentFolder)).map { try SiteFolder(root: $0) }
        let reader = site?.files ?? SiteFiles(root: Files.currentFolder)
        let file: SourceFile
        if let path = invocation.operands.first, path != "-" {
            file = try reader.text(atPath: path, named: path, notices: &diagnostics)
        } else {
            let input = try OpenFile(owning: 0, path: "standard input").readAll(limit: SourceFile.sizeLimit)
            file = try reader.text(from: input, named: "<stdin>", notices: &diagnostics)
        }
        let options = isBare ? .gfm : site?.markdownOptions ?? .standard
        let body = isBare ? file.bytes.indices : try FrontMatterBlock(of: file).body
        let rendered = MarkdownRenderer(file: file, options: options, hooks: nil).render(body)
        invocation.console.report(diagnostics + rendered.diagnostics)
        guard !(diagnostics + rendered.diagnostics).hasErrors else { throw ReportedFailure() }
        invocation.console.output(rendered.html)
    }
}
