import Foundation

/// What to do about a question from ssh, which runs apus again as its `SSH_ASKPASS` program to ask it.
///
/// Secrets travel in the environment, which other users cannot read, and each is given only to its own question.
/// The ssh that logs in to a jump host inherits them, so the password is given only when the target asks. A passphrase
/// opens a local file, and may serve either; ssh marks a host's own questions, so they cannot pass for that one.
package enum SSHPrompt: Equatable {
    case answer(String)
    case askUser(hidingAnswer: Bool)
    /// Nobody is there to answer. The text says what was wanted.
    case decline(String)

    static let modeVariable: String = "APUS_ASKPASS"
    static let interactiveMode: String = "interactive"
    static let passwordVariable: String = "APUS_ASKPASS_PASSWORD"
    static let passphraseVariable: String = "APUS_ASKPASS_PASSPHRASE"
    /// The process id of the ssh that logs in to the target.
    static let processVariable: String = "APUS_ASKPASS_PROCESS"
    /// `user@host`, which tells the target's questions where `ssh` is a script that starts the real one.
    static let loginVariable: String = "APUS_ASKPASS_LOGIN"

    /// Nil unless `environment` is that of an askpass run. `asker` is the process that started this one.
    package init?(_ question: String, environment: [String: String], asker: Int32 = getppid()) {
        guard let mode = environment[Self.modeVariable] else { return nil }
        let words = question.lowercased()
        let isConfirmation = words.contains("(yes/no") || words.contains("type 'yes'")
        let wantsPassphrase = words.hasPrefix("enter passphrase")
        let wantsPassword = !wantsPassphrase && (words.contains("password") || words.contains("密码"))
        let namesTarget = environment[Self.loginVariable].map {
            question.hasPrefix("\($0)'s ") || question.hasPrefix("(\($0)) ")
        }
        let isFromTarget = environment[Self.processVariable] == String(asker) || namesTarget == true
        let getsPassword = wantsPassword && isFromTarget
        let variable = wantsPassphrase ? Self.passphraseVariable : getsPassword ? Self.passwordVariable : nil
        if !isConfirmation, let secret = variable.flatMap({ environment[$0] }) {
            self = .answer(secret)
        } else if mode == Self.interactiveMode {
            self = .askUser(hidingAnswer: !isConfirmation)
        } else if isConfirmation {
            let facts = question.split(whereSeparator: \.isNewline).filter { !$0.contains("(yes/no") }
            self = .decline(facts.joined(separator: "\n"))
        } else if wantsPassword, !isFromTarget {
            self = .decline("A jump host is not given the target's password, so it needs a key. It asked: \(question)")
        } else {
            self = .decline("There is no terminal to answer: \(question)")
        }
    }
}
