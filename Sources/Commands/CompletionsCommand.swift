extension Command {
    static let completions: Command = Command(
        name: "completions", operands: "SHELL", operandCount: 1...1, completion: .words(Shell.allCases.map(\.rawValue)),
        summary: "Print the completions for bash, zsh or fish",
        details: "The package and 'make install' put them in place already."
    ) { invocation in
        let shell: Shell = try invocation.choice(invocation.operands[0])
        invocation.console.output(shell.script + "\n")
    }
}

private enum Shell: String, CaseIterable {
    case bash, zsh, fish

    var script: String {
        switch self {
        case .bash: Self.bashScript
        case .zsh: Self.zshScript
        case .fish: Self.fishScript
        }
    }

    /// One word for any of the three shells.
    private static func quoted(_ text: String) -> String { "'" + text.replacing("'", with: #"'\''"#) + "'" }

    private static func pattern(for command: Command) -> String {
        ([command.name] + command.aliases).joined(separator: "|")
    }

    private static var bashScript: String {
        func offer(_ completion: Completion) -> String {
            switch completion {
            case .nothing: ":"
            case .files: "compopt -o default"
            case .folders: "compopt -o dirnames"
            case .targets: "_apus_targets"
            case .words(let words): "_apus_offer " + words.joined(separator: " ")
            }
        }
        let cases = Command.all.map { command in
            let values = command.allOptions.filter { $0.valueName != nil }.map { option in
                "        \(option.spellings.map { $0 + #"\ *"# }.joined(separator: "|"))) \(offer(option.completion)) ;;\n"
            }
            return """
                    \(pattern(for: command)))
                        case "$3 $word" in
                \(values.joined())        *\\ -*) \(offer(.words(command.allOptions.map { "--" + $0.name }))) ;;
                        *) \(offer(command.completion)) ;;
                        esac ;;
                """
        }
        return """
            _apus_offer() {
                local choice
                for choice; do [[ $choice != "$word"* ]] || COMPREPLY+=("$choice"); done
            }

            _apus_targets() {
                local file
                for file in deploy/*.yml deploy/*.yaml; do
                    [[ -e $file ]] && file=${file#deploy/} && printf -v file %q "${file%.*}" && _apus_offer "$file"
                done
            }

            _apus() {
                local word=$2 command= index
                for ((index = 1; index < COMP_CWORD; index++)); do
                    [[ -n $command || ${COMP_WORDS[index]} == -* || ${COMP_WORDS[index - 1]} == --site ]] ||
                        command=${COMP_WORDS[index]}
                done
                COMPREPLY=()
                case $command in
                ''|help) \(offer(.words(Command.all.map(\.name) + ["--help", "--version"]))) ;;
            \(cases.joined(separator: "\n"))
                esac
            }

            complete -F _apus apus
            """
    }

    private static var zshScript: String {
        func action(_ completion: Completion) -> String {
            switch completion {
            case .nothing: " "
            case .files: "_files"
            case .folders: "_files -/"
            case .targets: "{compadd -- deploy/*.(yml|yaml)(N:t:r)}"
            case .words(let words): "(\(words.joined(separator: " ")))"
            }
        }
        let cases = Command.all.map { command in
            let options = command.allOptions.flatMap { option in
                let value = option.valueName.map { ":\($0.prefix { $0.isLetter }):\(action(option.completion))" } ?? ""
                return option.spellings.map { "\($0)[\(option.summary)]\(value)" }
            }
            let operands = command.operands.isEmpty ? [] : ["*:operand:\(action(command.completion))"]
            let specifications = (options + operands).map { " \\\n        " + quoted($0) }
            return "\(pattern(for: command)))\n    _arguments\(specifications.joined()) ;;"
        }
        return """
            #compdef apus

            if (( CURRENT == 2 )); then
                local -a subcommands=(
            \(Command.all.map { "        " + quoted("\($0.name):\($0.summary)") }.joined(separator: "\n"))
                )
                _describe command subcommands
                return
            fi
            shift words
            (( CURRENT-- ))
            case $words[1] in
            \(cases.joined(separator: "\n"))
            esac
            """
    }

    private static var fishScript: String {
        func arguments(_ completion: Completion) -> String? {
            switch completion {
            case .nothing: nil
            case .files: "-F"
            case .folders: "-a '(__fish_complete_directories)'"
            case .targets:
                "-a '(for file in deploy/*.{yml,yaml}; path change-extension \"\" (path basename $file); end)'"
            case .words(let words): "-a " + quoted(words.joined(separator: " "))
            }
        }
        var lines = ["-f"]
        for command in Command.all {
            lines.append("-n __fish_use_subcommand -a \(command.name) -d \(quoted(command.summary))")
            let names = ([command.name] + command.aliases).joined(separator: " ")
            let condition = "-n '__fish_seen_subcommand_from \(names)'"
            if let offered = arguments(command.completion) { lines.append("\(condition) \(offered)") }
            for option in command.allOptions {
                let parts = [
                    condition, option.short.map { "-s \($0)" }, "-l \(option.name)", option.valueName.map { _ in "-r" },
                    arguments(option.completion), "-d \(quoted(option.summary))",
                ]
                lines.append(parts.compactMap { $0 }.joined(separator: " "))
            }
        }
        return lines.map { "complete -c apus " + $0 }.joined(separator: "\n")
    }
}
