import Foundation

/// What to do about a question from ssh, which runs apus again as its `SSH_ASKPASS` program to ask it.
///
/// Secrets travel in the environment, which other users cannot read, and each is given only to its own question.
package enum SSHPrompt: Equatable {
    case answer(String)
    case askUser(hidingAnswer: Bool)
    /// Nobody is there to answer. The text says what was wanted.
    case decline(String)

    static let modeVariable: String = "APUS_ASKPASS"
    static let interactiveMode: String = "interactive"
    static let passwordVariable: String = "APUS_ASKPASS_PASSWORD"
    static let passphraseVariable: String = "APUS_ASKPASS_PASSPHRASE"

    /// Nil unless `environment` is that of an askpass run.
    package init?(_ question: String, environment: [String: String]) {
        guard let mode = environment[Self.modeVariable] else { return nil }
        let words = question.lowercased()
        let isConfirmation = words.contains("(yes/no") || words.contains("type 'yes'")
        let wantsPassphrase = words.hasPrefix("enter passphrase")
        let wantsPassword = !wantsPassphrase && (words.contains("password") || words.contains("密码"))
        let variable = wantsPassphrase ? Self.passphraseVariable : wantsPassword ? Self.passwordVariable : nil
        if !isConfirmation, let secret = variable.flatMap({ environment[$0] }) {
            self = .answer(secret)
        } else if mode == Self.interactiveMode {
            self = .askUser(hidingAnswer: !isConfirmation)
        } else if isConfirmation {
            let facts = question.split(whereSeparator: \.isNewline).filter { !$0.contains("(yes/no") }
            self = .decline(facts.joined(separator: "\n"))
        } else {
            self = .decline("There is no terminal to answer: \(question)")
        }
    }
}
