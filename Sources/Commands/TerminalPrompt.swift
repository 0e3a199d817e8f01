internal import CPassphrase

/// Asks on the controlling terminal, wherever the standard streams lead.
enum TerminalPrompt {
    /// More than a terminal lets one line hold, because `readpassphrase` drops what does not fit without a word.
    private static let capacity: Int = 8192

    /// The line that was typed, or nil if it cannot be read. A `hidden` answer is not shown as it is typed.
    ///
    /// A signal such as Ctrl-C first puts the terminal back as it was, and then has its usual effect. Without a
    /// controlling terminal the answer is nil, unless `mayUseStandardStreams`.
    static func ask(_ question: String, hidden: Bool, mayUseStandardStreams: Bool = false) -> String? {
        let echo = hidden ? RPP_ECHO_OFF : RPP_ECHO_ON
        let source = mayUseStandardStreams ? 0 : RPP_REQUIRE_TTY
        return withUnsafeTemporaryAllocation(of: CChar.self, capacity: capacity) { line in
            readpassphrase(question, line.baseAddress, line.count, echo | source).map { String(cString: $0) }
        }
    }
}
