/// The part that apus plays when `ssh` runs it to ask for a password.
enum Askpass {
    /// Answers and exits if this process was started by `ssh`; otherwise returns.
    static func answerIfAsked() {}
}
