import Deploy
import Foundation

/// The part that apus plays when `ssh` runs it to ask for a password, or about a host's key.
enum Askpass {
    /// Answers and exits if this process was started by `ssh`; otherwise returns.
    static func answerIfAsked() {
        guard CommandLine.arguments.count == 2 else { return }
        let question = CommandLine.arguments[1]
        let environment = ProcessInfo.processInfo.environment
        guard let prompt = SSHPrompt(question, environment: environment) else { return }
        // A notice, such as to touch a security key, wants no answer.
        let isNotice = environment["SSH_ASKPASS_PROMPT"] == "none"
        if isNotice {
            try? FileHandle(forWritingAtPath: "/dev/tty")?.write(contentsOf: Data((question + "\n").utf8))
            exit(0)
        }
        let answer: String?
        switch prompt {
        case .answer(let secret): answer = secret
        case .askUser(let isHidden): answer = TerminalPrompt.ask(question, hidden: isHidden)
        case .decline(let reason):
            // ssh passes this on to the apus that started it.
            try? FileHandle.standardError.write(contentsOf: Data((reason + "\n").utf8))
            answer = nil
        }
        guard let answer else { exit(1) }
        print(answer)
        exit(0)
    }
}
