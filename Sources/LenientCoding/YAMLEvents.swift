internal import CYAML
import Support

/// libyaml's parser, as Swift values.
enum YAMLEvents {
    struct Mark {
        let line: Int
        /// Counted in Unicode scalars.
        let column: Int
    }

    enum Kind {
        case scalar(String, isQuoted: Bool)
        case alias
        case listStart, mapStart, end
        case documentStart
    }

    struct Event {
        let kind: Kind
        let anchor: String?
        let start: Mark
        let end: Mark
    }

    struct Failure: Error {
        let problem: String
        let mark: Mark
        var help: String? = nil
    }

    static func read(_ text: Bytes, _ handle: (Event) throws(Failure) -> Void) throws(Failure) {
        let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
        yaml_parser_initialize(parser)
        defer {
            yaml_parser_delete(parser)
            parser.deallocate()
        }
        try text.withUnsafeBufferPointer { input throws(Failure) in
            guard let base = input.baseAddress, !input.isEmpty else { return }
            yaml_parser_set_input_string(parser, base, input.count)
            while true {
                var event = yaml_event_t()
                guard yaml_parser_parse(parser, &event) == 1 else { throw failure(of: parser.pointee) }
                defer { yaml_event_delete(&event) }
                if event.type == YAML_STREAM_END_EVENT { return }
                if let converted = convert(event) { try handle(converted) }
            }
        }
    }

    private static func failure(of parser: yaml_parser_t) -> Failure {
        let problem = parser.problem.map { String(cString: $0) } ?? "unreadable text"
        let context = parser.context.map { String(cString: $0) } ?? ""
        // What was never closed is found out far from where it was opened.
        let isUnclosed = ["quoted scalar", "flow", "simple key"].contains { context.firstRange(of: $0) != nil }
        return Failure(problem: problem, mark: mark(isUnclosed ? parser.context_mark : parser.problem_mark))
    }

    private static func mark(_ mark: yaml_mark_t) -> Mark { Mark(line: mark.line, column: mark.column) }

    private static func convert(_ event: yaml_event_t) -> Event? {
        let (kind, anchor): (Kind, UnsafeMutablePointer<UInt8>?)
        switch event.type {
        case YAML_SCALAR_EVENT:
            let scalar = event.data.scalar
            let text = String(utf8: ByteSpan(start: scalar.value, count: scalar.length))
            (kind, anchor) = (.scalar(text, isQuoted: scalar.style != YAML_PLAIN_SCALAR_STYLE), scalar.anchor)
        case YAML_ALIAS_EVENT: (kind, anchor) = (.alias, event.data.alias.anchor)
        case YAML_SEQUENCE_START_EVENT: (kind, anchor) = (.listStart, event.data.sequence_start.anchor)
        case YAML_MAPPING_START_EVENT: (kind, anchor) = (.mapStart, event.data.mapping_start.anchor)
        case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: (kind, anchor) = (.end, nil)
        case YAML_DOCUMENT_START_EVENT: (kind, anchor) = (.documentStart, nil)
        default: return nil
        }
        return Event(
            kind: kind, anchor: anchor.map { String(cString: $0) }, start: mark(event.start_mark),
            end: mark(event.end_mark))
    }
}
