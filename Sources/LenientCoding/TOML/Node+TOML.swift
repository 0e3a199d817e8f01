import Support

extension Node {
    /// toml++ searches a list for each dotted key, so a longer document could take minutes.
    private static let tomlByteLimit: Int = 1 << 20

    /// Reads TOML, which is all of the file or a `range` of it, as a map in the order of writing. Dates and times keep
    /// their text; numbers are in decimal, however they were written.
    package static func parse(toml file: SourceFile, range: Range<Int>? = nil) throws(Diagnostic) -> Node {
        let range = (range ?? file.bytes.indices).clamped(to: file.bytes.indices)
        let start = file.location(at: range.lowerBound)
        guard range.count <= tomlByteLimit else {
            throw .error("there is more than \(tomlByteLimit >> 20) MB of TOML", at: start, help: "split the file")
        }
        if let offset = TOMLNesting.firstExcess(in: file.bytes[range]) { throw tooDeep(at: file.location(at: offset)) }
        var events = TOMLEvents.read(file, range: range)[...]
        return try nextValue(from: &events, in: file, depth: 0) ?? Node(.map([]), at: start)
    }

    /// Nil at the end of a table or an array.
    private static func nextValue(from events: inout ArraySlice<TOMLEvents.Event>, in file: SourceFile, depth: Int)
        throws(Diagnostic) -> Node?
    {
        guard let event = events.popFirst() else { return nil }
        let location = file.location(event.range)
        switch event.kind {
        case .end:
            return nil
        case .failure(let problem):
            throw .error(
                "this is not valid TOML: " + (problem.removing(prefix: "Error ") ?? problem), at: location,
                help: "write each key once, as key = \"text\", with straight quotes")
        case .key(let text):
            return Node(.scalar(text, isQuoted: true), at: location)
        case .scalar(let text, let isQuoted):
            return Node(.scalar(text, isQuoted: isQuoted), at: location)
        case .arrayStart, .tableStart:
            guard depth < NodeBuilder.depthLimit else { throw tooDeep(at: location) }
            var children: [Node] = []
            while let child = try nextValue(from: &events, in: file, depth: depth + 1) { children.append(child) }
            guard case .tableStart = event.kind else { return Node(.list(children), at: location) }
            let entries = stride(from: 1, to: children.count, by: 2).map { index in
                let key = children[index - 1]
                return Entry(key: key.text ?? "", keyRange: key.location.range, value: children[index])
            }
            return Node(.map(entries), at: location)
        }
    }

    private static func tooDeep(at location: SourceLocation) -> Diagnostic {
        .error(
            "values are nested more than \(NodeBuilder.depthLimit) deep", at: location, help: "flatten the structure")
    }
}
