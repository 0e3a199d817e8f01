import Support
import Templates

func environment(_ files: [String: String]) -> TemplateEnvironment {
    TemplateEnvironment { name in files[name].map { SourceFile(path: name, text: $0) } }
}

/// Renders `source` as `page.html`, beside some other templates.
func render(
    _ source: String, _ variables: [(Name, Value)] = [], beside others: [String: String] = [:]
) throws(Diagnostic) -> String {
    var output = TextBuffer()
    try environment(others.merging(["page.html": source]) { $1 }).render(
        "page.html", variables: variables, into: &output)
    return output.string
}

func failure(of source: String, beside others: [String: String] = [:]) -> Diagnostic? {
    do {
        _ = try render(source, beside: others)
        return nil
    } catch {
        return error
    }
}
