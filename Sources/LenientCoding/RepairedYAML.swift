import Support

/// What a kind of file is expected to hold, which lets its sloppy lines be read without guessing.
package struct Vocabulary: Sendable {
    let keys: Set<String>
    let textKeys: Set<String>

    /// `keys` are recognised even with no space after their colon. `textKeys` hold free text, which may start with a
    /// bracket or a quotation mark. Both take the spellings of coding keys, such as `tags|tag` and `feed.path`.
    package init(keys: [String] = [], textKeys: [String] = []) {
        func names(_ keys: [String]) -> Set<String> {
            Set(keys.flatMap { $0.pieces(separatedBy: "|") }.flatMap { $0.pieces(separatedBy: ".") }.map(foldedKey))
        }
        self.keys = names(keys + textKeys)
        self.textKeys = names(textKeys)
    }

    package func knows(_ key: String) -> Bool { keys.contains(foldedKey(key)) }
}

/// YAML as people type it, rewritten line for line into YAML that libyaml reads the way they meant it.
struct RepairedYAML {
    let file: SourceFile
    private(set) var text: Bytes = []
    /// For each line: where it is in the file, and how many scalars the repair added before its value.
    private var lines: [(range: Range<Int>, shift: Int)] = []
    private var cursor: (line: Int, column: Int, offset: Int) = (-1, 0, 0)

    /// With `quotingBrokenValues`, a value that is not YAML on its own is taken as text.
    init(_ file: SourceFile, range: Range<Int>, vocabulary: Vocabulary, tabWidth: Int, quotingBrokenValues: Bool) {
        self.file = file
        file.bytes.withUnsafeBufferPointer { whole in
            let bytes = whole.slice(0..<range.upperBound)
            var blockIndent: Int?
            var start = range.lowerBound
            text.reserveCapacity(range.count + 16)
            while start < range.upperBound {
                let end = bytes.endOfLine(from: start)
                var line = YAMLLine(bytes.slice(start..<end), vocabulary: vocabulary, tabWidth: tabWidth)
                if let indent = blockIndent, line.isBlank || line.indent > indent {
                    line.writeUnchanged(to: &text)
                    lines.append((start..<end, 0))
                } else if quotingBrokenValues, bytes.has("```", at: start) {
                    // A code fence, copied along with the settings from a guide.
                    lines.append((start..<end, 0))
                } else {
                    let next = bytes.slice(min(end + 1, bytes.count)..<bytes.endOfLine(from: end + 1))
                    let standsAlone =
                        quotingBrokenValues
                        && YAMLLine.indentation(of: next, tabWidth: tabWidth).width <= line.keyIndent
                    line.repair(in: bytes.slice(range), vocabulary: vocabulary, quotingIfBroken: standsAlone)
                    blockIndent = line.opensBlockText ? line.keyIndent : nil
                    lines.append((start..<end, line.write(to: &text)))
                }
                text.append(0x0A)
                start = end + 1
            }
        }
    }

    /// The place of the dash, if the line starts as an item of a list does.
    func dash(startingLine line: Int) -> Int? {
        guard line < lines.count else { return nil }
        return file.bytes.withUnsafeBufferPointer { whole in
            let bytes = whole.slice(lines[line].range)
            let start = YAMLLine.indentation(of: bytes).end
            return bytes.peek(start) == "-" && bytes.peek(start + 1).isBlank
                ? lines[line].range.lowerBound + start : nil
        }
    }

    /// The place in the file that a mark in the repaired text stands for.
    mutating func offset(of mark: YAMLEvents.Mark) -> Int {
        guard mark.line < lines.count else { return lines.last?.range.upperBound ?? 0 }
        let (range, shift) = lines[mark.line]
        let column = max(0, mark.column - shift)
        // Marks arrive in order, so carrying on from the last one keeps a long line linear.
        if cursor.line != mark.line || cursor.column > column { cursor = (mark.line, 0, range.lowerBound) }
        while cursor.column < column, cursor.offset < range.upperBound {
            repeat {
                cursor.offset += 1
            } while cursor.offset < range.upperBound && file.bytes[cursor.offset].isContinuation
            cursor.column += 1
        }
        return cursor.offset
    }
}

extension Node {
    /// Reads YAML or JSON, forgiving tabs, odd spaces, full-width colons and text that should have been quoted.
    package static func parse(
        _ file: SourceFile, range: Range<Int>? = nil, vocabulary: Vocabulary = Vocabulary(),
        warnings: inout [Diagnostic]
    ) throws(Diagnostic) -> Node {
        let range = range ?? file.bytes.indices
        let limit = NodeBuilder.sizeLimit
        guard range.count <= limit || file.bytes[range].count(where: { $0 == "\n" }) <= limit else {
            throw .error(
                "there are more than \(limit) lines of YAML", at: file.location(at: range.lowerBound),
                help: "split the file")
        }
        /// A broken limit is thrown, since no other reading would help.
        func read(tabWidth: Int, quoting: Bool) throws(Diagnostic) -> Result<Node, Diagnostic> {
            var lines = RepairedYAML(
                file, range: range, vocabulary: vocabulary, tabWidth: tabWidth, quotingBrokenValues: quoting)
            do {
                let root = try NodeBuilder.build(lines, warnings: &warnings)
                return .success(root ?? Node(.empty, at: file.location(at: range.lowerBound)))
            } catch {
                let location = file.location(at: lines.offset(of: error.mark))
                guard error.help == nil else { throw .error(error.problem, at: location, help: error.help) }
                return .failure(
                    .error(
                        "this is not valid YAML: \(error.problem)", at: location,
                        help: "write each line as 'key: value', line up the indentation, and close quotes and brackets")
                )
            }
        }
        if case .success(let node) = try read(tabWidth: YAMLLine.usualTabWidth, quoting: false) { return node }
        let repaired = try read(tabWidth: YAMLLine.usualTabWidth, quoting: true)
        // Tabs among spaces may line up only at the width that most editors show.
        if case .failure = repaired, file.bytes[range].contains(0x09),
            case .success(let node) = try read(tabWidth: 4, quoting: true)
        {
            return node
        }
        return try repaired.get()
    }

    /// Reads YAML that is written in the program, such as a table of defaults.
    package init(builtIn yaml: String) {
        var warnings: [Diagnostic] = []
        do { self = try Node.parse(SourceFile(path: "(built in)", text: yaml), warnings: &warnings) } catch {
            preconditionFailure(error.description)
        }
    }
}
