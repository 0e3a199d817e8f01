import LenientCoding
import Support

/// Finds the posts that a Hexo encryption plugin would have locked, by their own password or by that of a tag.
struct PasswordProtection {
    let lockedTags: Set<String>

    func refusal(of source: SourceDocument) -> Diagnostic? {
        let hasPassword = source.matter.password != nil
        let hasLockedTag = !lockedTags.isEmpty && source.matter.tags.contains { lockedTags.contains($0.cleanedName) }
        guard hasPassword || hasLockedTag else { return nil }
        var warning = Diagnostic.warning(
            "left out: it has a password, and apus does not encrypt pages",
            at: source.location(of: hasPassword ? "password" : "tags|tag"),
            help: "remove the password to publish it for everyone")
        warning.quotesSource = false
        return warning
    }
}
