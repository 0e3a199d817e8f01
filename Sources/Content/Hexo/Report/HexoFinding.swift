import Support

/// What became of one setting, plugin or page of a Hexo blog. It names keys and files, and never a service's values.
package struct HexoFinding: Sendable {
    package enum Outcome: String, CaseIterable, Sendable {
        case kept
        /// apus does the same job in its own way.
        case replaced
        case lost
    }

    package enum Kind: String, Sendable {
        case setting, plugin, page
    }

    package let outcome: Outcome
    package let kind: Kind
    package let name: String
    /// What it has become, or what to do.
    package let advice: String
    /// Nil for a default of a theme that is not installed.
    package let path: String?
    package let location: SourceLocation?

    init(
        _ outcome: Outcome, _ kind: Kind, _ name: String, advice: String, at location: SourceLocation?,
        path: String? = nil
    ) {
        self.outcome = outcome
        self.kind = kind
        self.name = name
        self.advice = advice
        self.path = location?.file.path ?? path
        self.location = location
    }
}
