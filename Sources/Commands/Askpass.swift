import Deploy
import Foundation

/// The part that apus plays when `ssh` runs it to ask for a password, or about a host's key.
enum Askpass {
    /// Answers and exits if this process was started by `ssh`; otherwise returns.
    static func answerIfAsked() {
        let (arguments, environment) = (CommandLine.arguments, ProcessInfo.processInfo.environment)
        guard arguments.count == 2, let prompt = SSHPrompt(arguments[1], environment: environment) else { return }
        // A notice, such as to touch a security key, wants no answer.
        if environment["SSH_ASKPASS_PROMPT"] == "none" {
            try? FileHandle(forWritingAtPath: "/dev/tty")?.write(contentsOf: Data((arguments[1] + "\n").utf8))
            exit(0)
        }
        let answer: String?
        switch prompt {
        case .answer(let secret): answer = secret
        case .askUser(let isHidden): answer = askOnTerminal(arguments[1], hidden: isHidden)
        case .decline(let reason):
            // ssh passes this on to the apus that started it.
            try? FileHandle.standardError.write(contentsOf: Data((reason + "\n").utf8))
            answer = nil
        }
        guard let answer else { exit(1) }
        print(answer)
        exit(0)
    }

    /// The standard streams belong to ssh. Ctrl-C declines, and leaves the terminal as it was.
    private static func askOnTerminal(_ question: String, hidden: Bool) -> String? {
        guard let terminal = FileHandle(forUpdatingAtPath: "/dev/tty") else { return nil }
        var original = termios()
        tcgetattr(terminal.fileDescriptor, &original)
        var changed = original
        if hidden { changed.c_lflag &= ~tcflag_t(ECHO) }
        var interruption = sigaction()
        #if canImport(Darwin)
            interruption.__sigaction_u.__sa_handler = { _ in }
        #else
            interruption.__sigaction_handler.sa_handler = { _ in }
        #endif
        sigaction(SIGINT, &interruption, nil)
        tcsetattr(terminal.fileDescriptor, TCSANOW, &changed)
        defer {
            tcsetattr(terminal.fileDescriptor, TCSANOW, &original)
            if hidden { try? terminal.write(contentsOf: Data("\n".utf8)) }
        }
        try? terminal.write(contentsOf: Data(question.utf8))
        var line = [UInt8](repeating: 0, count: 4096)
        let count = read(terminal.fileDescriptor, &line, line.count)
        return count > 0 ? String(decoding: line[..<count].prefix { $0 != 10 }, as: UTF8.self) : nil
    }
}
