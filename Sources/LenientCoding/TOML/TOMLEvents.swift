internal import CTOML
import Support

/// toml++'s reading of a document, as Swift values.
enum TOMLEvents {
    enum Kind {
        case tableStart, arrayStart, end
        case key(String)
        case scalar(String, isQuoted: Bool)
        case failure(String)
    }

    struct Event {
        let kind: Kind
        /// In the file.
        let range: Range<Int>
    }

    static func read(_ file: SourceFile, range: Range<Int>) -> [Event] {
        let collector = Collector(file: file, range: range)
        withExtendedLifetime(collector) {
            file.bytes[range].withUnsafeBufferPointer { text in
                toml_read(text.baseAddress, text.count, Unmanaged.passUnretained(collector).toOpaque()) {
                    context, event in
                    if let context { Unmanaged<Collector>.fromOpaque(context).takeUnretainedValue().add(event) }
                }
            }
        }
        return collector.events
    }
}

private final class Collector {
    private(set) var events: [TOMLEvents.Event] = []
    private let file: SourceFile
    private let end: Int
    /// Where each Unicode scalar starts.
    private let scalarOffsets: [Int]
    /// The place in `scalarOffsets` at which each line starts.
    private let lineStarts: [Int]

    init(file: SourceFile, range: Range<Int>) {
        let offsets = range.filter { !file.bytes[$0].isContinuation }
        self.file = file
        end = range.upperBound
        scalarOffsets = offsets
        lineStarts = [0] + offsets.indices.filter { file.bytes[offsets[$0]] == "\n" }.map { $0 + 1 }
    }

    func add(_ event: TOMLEvent) {
        let text = String(decoding: UnsafeRawBufferPointer(start: event.text, count: event.length), as: UTF8.self)
        let start = offset(of: event.start)
        let kind: TOMLEvents.Kind =
            switch event.kind {
            case .table: .tableStart
            case .array: .arrayStart
            case .end: .end
            case .key: .key(NodeBuilder.withoutControls(text, true))
            case .string: .scalar(NodeBuilder.withoutControls(text, true), isQuoted: true)
            case .literal: .scalar(text, isQuoted: false)
            case .float: .scalar(String(event.number), isQuoted: false)
            case .date: .scalar(date(at: start), isQuoted: false)
            case .failure: .failure(text)
            }
        events.append(.init(kind: kind, range: start..<max(start, offset(of: event.end))))
    }

    private func date(at start: Int) -> String {
        String(utf8: file.bytes[start..<end].prefix { !",]}#\n".utf8.contains($0) }).trimmed
    }

    private func offset(of place: TOMLPlace) -> Int {
        let line = max(Int(place.line), 1) - 1
        guard line < lineStarts.count else { return end }
        let scalar = lineStarts[line] + max(Int(place.column), 1) - 1
        return scalar < scalarOffsets.count ? scalarOffsets[scalar] : end
    }
}
