import Support

/// Warnings for a first deploy that will succeed, and yet show visitors nothing new.
enum FirstDeployAdvice {
    static func ofNewRoot(beside names: [String]) -> [Diagnostic] {
        WebFolder.likely(among: names).prefix(1).map {
            .warning(
                "the remote folder is new, and lies beside \($0), which is likely the one that visitors see",
                help: "if it is, point the target's remote at \($0)")
        }
    }

    static func ofRoot(holding names: [String], deploying files: some Collection<RelativePath>) -> [Diagnostic] {
        let own = Set(files.compactMap { $0.segments.first.map { String($0) } })
        let others = names.filter { !own.contains($0) }
        let hasHomePage = names.contains { $0.lowercased().hasPrefix("index.") }
        var advice: [Diagnostic] = []
        if let inner = WebFolder.likely(among: others).first, !hasHomePage {
            advice.append(
                .warning(
                    "the remote folder holds \(inner), which is likely the one that visitors see",
                    help: "if it is, add /\(inner) to the target's remote"))
        }
        if let script = others.first(where: { $0.lowercased() == "index.php" }), own.contains("index.html") {
            advice.append(
                .warning(
                    "the host's \(script) may hide your home page, since many servers prefer it to index.html",
                    help: "rename or remove it on the host once the old site is no longer needed"))
        }
        return advice
    }
}
