import Support

/// One line of a table, cut into cells.
struct TableRow {
    /// Without white space at the end.
    let range: Range<Int>
    private(set) var cells: [Range<Int>] = []
    /// Pipes inside code, formulas and tags, which end no cell.
    private var hiddenPipes: [Int] = []

    var count: Int { cells.count }
    var hasPipe: Bool { cells.first != range }

    /// Every pipe ends a cell if that gives `columns` cells, so a table that is right by the specification stays so.
    init(_ line: Range<Int>, columns: Int, in draft: inout Draft) {
        self.init(line, in: draft.text) { _, _ in nil }
        guard count != columns else { return }
        self.init(line, in: draft.text) { row, index in
            switch row[index] {
            case "`" where draft.options.pipesInTableCode:
                row.endOfCodeSpan(at: index, budget: &draft.budget) ?? row.endOfRun(at: index)
            case "$" where draft.options.math: Formula(in: row, at: index, budget: &draft.budget)?.range.upperBound
            case "{" where draft.options.tags: TagMarker(in: row, at: index)?.range.upperBound
            default: nil
            }
        }
    }

    /// Reads the line of dashes under a header.
    init?(dashes line: ByteSpan, at start: Int) {
        guard line.skip(from: start, while: { $0 == "-" || $0 == "|" || $0 == ":" || $0.isSpace }) == line.count else {
            return nil
        }
        self.init(start..<line.count, in: line) { _, _ in nil }
        for range in cells {
            let cell = line.slice(range)
            var index = cell.skip(from: 0) { $0.isSpace }
            if cell.peek(index) == ":" { index += 1 }
            guard cell.peek(index) == "-" else { return nil }
            index = cell.endOfRun(at: index)
            if cell.peek(index) == ":" { index += 1 }
            guard cell.skip(from: index, while: { $0.isSpace }) == cell.count else { return nil }
        }
        if cells.isEmpty { return nil }
    }

    private init(_ line: Range<Int>, in text: ByteSpan, endOfSpan: (ByteSpan, Int) -> Int?) {
        var end = line.upperBound
        while end > line.lowerBound, text[end - 1].isSpace { end -= 1 }
        range = line.lowerBound..<end
        let row = text.slice(0..<end)
        var start = range.lowerBound + (row.peek(range.lowerBound) == "|" ? 1 : 0)
        var spanEnd = 0
        for index in start..<end where row.peek(index - 1) != "\\" {
            if row[index] != "|" {
                if index >= spanEnd { spanEnd = endOfSpan(row, index) ?? 0 }
            } else if index < spanEnd {
                hiddenPipes.append(index)
            } else {
                cells.append(start..<index)
                start = index + 1
            }
        }
        if start < end { cells.append(start..<end) }
    }

    func pad(to columns: Int, with cell: String, in draft: inout Draft) {
        guard count < columns else { return }
        let closing = cells.last?.upperBound == range.upperBound ? " |" : ""
        draft.insert(closing + String(repeating: cell, count: columns - count), at: range.upperBound)
    }

    /// Hides the pipes that end no cell. Cells past the last column join it, where cmark-gfm would drop them.
    func protectPipes(columns: Int, in draft: inout Draft) {
        var pipes = hiddenPipes
        if count > columns, draft.options.raggedTables,
            let last = cells.lastIndex(where: { !draft.text[$0].allSatisfy(\.isSpace) }), last >= columns
        {
            pipes += cells[columns...last].map { $0.lowerBound - 1 }
        }
        for pipe in pipes { draft.protect(pipe..<(pipe + 1), as: .literal) }
    }
}
