import Support

/// What a Hexo entry forbids its deployer to do, each by the place where it says so.
struct Restraints: Sendable {
    var dryRunOnly: SourceLocation?
    var noDeleting: SourceLocation?

    func checkThatHostMayChange() throws(Diagnostic) {
        guard let dryRunOnly else { return }
        throw Self.refusal(
            "this entry allows only a dry run, so the host was left alone", at: dryRunOnly,
            help: "run 'apus deploy --dry-run' to see what would change; to deploy, remove this setting")
    }

    func check(deleting paths: [RelativePath]) throws(Diagnostic) {
        guard let noDeleting, !paths.isEmpty else { return }
        throw Self.refusal(
            "this entry forbids deleting, and these files are no longer in the site: \(paths.summary)", at: noDeleting,
            help: "to keep them on the host, list them under 'ignore'; or remove 'delete', since apus deletes only "
                + "files that it wrote")
    }

    /// The line is not quoted, since it may also hold a password.
    private static func refusal(_ message: String, at place: SourceLocation, help: String) -> Diagnostic {
        var error = Diagnostic.error(message, at: place, help: help)
        error.quotesSource = false
        return error
    }
}
