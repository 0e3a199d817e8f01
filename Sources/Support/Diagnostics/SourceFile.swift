/// A file's text with the name that diagnostics give it.
package final class SourceFile: Sendable {
    package let path: String
    /// UTF-8 with line feeds.
    package let bytes: Bytes
    private let lazyLineStarts: Lazy<[Int]> = Lazy()

    package init(path: String, bytes: Bytes) {
        self.path = path
        self.bytes = bytes
    }

    package convenience init(path: String, text: String) { self.init(path: path, bytes: Bytes(text.utf8)) }

    package func location(_ range: Range<Int>) -> SourceLocation { SourceLocation(file: self, range: range) }
    package func location(at offset: Int) -> SourceLocation { location(offset..<offset) }
    package func text(in range: Range<Int>) -> String { String(utf8: bytes[range.clamped(to: bytes.indices)]) }

    /// The line that holds an offset, without its line feed. Lines are numbered from 1.
    fileprivate func line(at offset: Int) -> (number: Int, range: Range<Int>) {
        let starts = lazyLineStarts.value { [0] + bytes.indices.lazy.filter { self.bytes[$0] == "\n" }.map { $0 + 1 } }
        var low = 0
        var high = starts.count
        while high - low > 1 {
            let middle = (low + high) / 2
            if starts[middle] <= offset { low = middle } else { high = middle }
        }
        return (high, starts[low]..<(high < starts.count ? starts[high] - 1 : bytes.count))
    }
}

/// A byte range in a file. Lines and columns are worked out only when asked for.
package struct SourceLocation: Sendable {
    package let file: SourceFile
    package let range: Range<Int>

    package init(file: SourceFile, range: Range<Int>) {
        self.file = file
        self.range = range.clamped(to: file.bytes.indices)
    }

    package var line: Int { file.line(at: range.lowerBound).number }
    package var column: Int { file.bytes[lineRange.lowerBound..<range.lowerBound].count { !$0.isContinuation } + 1 }

    var lineRange: Range<Int> { file.line(at: range.lowerBound).range }
}
