import Support

/// Follows CommonMark's block structure far enough to tell prose from code, and to check the limits.
///
/// It records the regions that hold inline syntax, and repairs blocks that cmark-gfm would misread.
struct BlockScanner {
    private enum Container {
        case quote
        case item(width: Int)
        case note
    }

    private enum Block {
        case none
        case paragraph(start: Int, lastLine: Int)
        case table(columns: Int)
        case fence(Fence)
        case html(HTMLBlock, start: Int, isPreformatted: Bool)
    }

    var draft: Draft
    private(set) var notes: [NoteDefinition] = []
    private(set) var links: [LinkDefinition] = []

    private let margin: Margin
    private var containers: [Container] = []
    /// How many of the containers the current line continues.
    private var matched = 0
    private var block = Block.none
    /// The end of the last line that was not blank.
    private var contentEnd = 0
    /// The text up to the end of the current line.
    private var line: ByteSpan
    private var lineStart = 0
    private var openNote: (label: Range<Int>, margin: Margin)?
    private var work = ParserWork()
    /// The names of tags that opened on a line indented like code, whose end tags are therefore not code either.
    private var indentedTags: [String: Int] = [:]

    init(_ draft: Draft, margin: Margin) {
        self.draft = draft
        self.margin = margin
        line = draft.text
    }

    mutating func scan() throws(LimitExceeded) {
        let text = draft.text
        var start = draft.start
        while start < text.count {
            line = text.slice(0..<text.endOfLine(from: start))
            lineStart = margin.isEmpty || !text.startsLine(start) ? start : margin.end(in: line, from: start)
            draft.remove(start..<lineStart)
            var cursor = LineCursor(line, at: lineStart)
            let isBlank = cursor.isAtEnd
            matchContainers(&cursor)
            if try !continuesLiteralBlock(cursor) { try openBlocks(&cursor) }
            guard draft.budget.isLeft else { throw .unclosed(at: start) }
            try work.addMarks(1, at: start)
            if !isBlank { contentEnd = line.count }
            start = line.count + 1
        }
        matched = 0
        try close()
    }

    private var quotes: Int {
        margin.quotes + containers.count { if case .quote = $0 { true } else { false } }
    }

    private mutating func matchContainers(_ cursor: inout LineCursor) {
        matched = 0
        for container in containers {
            switch container {
            case .quote:
                guard cursor.indent < 4, line.peek(cursor.content) == ">" else { return }
                cursor.skipMarker(1)
                cursor.skipIndent(1)
            case .item(let width):
                guard cursor.indent >= width || cursor.isAtEnd else { return }
                cursor.skipIndent(width)
            case .note:
                guard cursor.indent >= 4 || cursor.isAtEnd else { return }
                cursor.skipIndent(4)
            }
            matched += 1
        }
    }

    /// Takes the line if it belongs to open fenced code or HTML.
    private mutating func continuesLiteralBlock(_ cursor: LineCursor) throws(LimitExceeded) -> Bool {
        guard matched == containers.count else { return false }
        switch block {
        case .fence(let fence):
            let isClosed = (cursor.indent < 4 || fence.excessIndent > 0) && fence.isClosed(by: line, at: cursor.content)
            if fence.excessIndent > 0 { removeIndent(at: cursor, upTo: isClosed ? .max : fence.excessIndent) }
            if isClosed { block = .none }
            return true
        case .html(.element, _, _) where cursor.isAtEnd:
            return false
        case .html(let kind, let start, let isPreformatted):
            if kind == .element, !isPreformatted, draft.options.looseFences,
                var fence = Fence(in: line, at: cursor.content)
            {
                try close()
                // A blank line ends the HTML, and the prefix keeps both lines in their containers.
                let prefix = lineStart..<(cursor.index + (cursor.isInsideTab ? 1 : 0))
                draft.insert(String(utf8: line.slice(prefix)) + "\n", at: lineStart)
                if cursor.indent >= 4 { fence.excessIndent = removeIndent(at: cursor, upTo: .max) }
                block = .fence(fence)
            } else {
                try readHTML(kind, start: start, from: cursor.content, isPreformatted: isPreformatted)
            }
            return true
        default:
            return false
        }
    }

    private mutating func openBlocks(_ cursor: inout LineCursor) throws(LimitExceeded) {
        while !cursor.isAtEnd {
            let start = cursor.content
            let inParagraph = if case .paragraph = block { true } else { false }
            if cursor.indent >= 4 {
                guard isIndentedTag(at: start, inParagraph: inParagraph) || inParagraph else { return try close() }
                guard draft.options.looseFences, line[start] == "`", var fence = Fence(in: line, at: start) else {
                    return try addText(at: start)
                }
                try close()
                fence.excessIndent = removeIndent(at: cursor, upTo: .max)
                block = .fence(fence)
                return
            }
            // Most lines start with a letter, which opens nothing.
            if line[start].isLetter || line[start] >= 0x80 { return try addText(at: start) }
            let interrupts = inParagraph && matched == containers.count
            if try opensLeaf(at: start, interrupts: interrupts) { return }
            guard try opensContainer(&cursor, interrupts: interrupts) else { return try addText(at: start) }
        }
        try close()
    }

    private mutating func isIndentedTag(at start: Int, inParagraph: Bool) -> Bool {
        guard draft.options.tags, let tag = TagMarker(in: line, at: start) else { return false }
        if let name = tag.name.removing(prefix: "end"), indentedTags[name, default: 0] > 0 {
            indentedTags[name, default: 0] -= 1
            return true
        }
        if inParagraph { indentedTags[tag.name, default: 0] += 1 }
        return inParagraph
    }

    private mutating func opensLeaf(at start: Int, interrupts: Bool) throws(LimitExceeded) -> Bool {
        switch line[start] {
        case "#":
            let end = line.endOfRun(at: start)
            let wideSpace = line.has("\u{3000}", at: end) ? 3 : line.has("\u{A0}", at: end) ? 2 : 0
            let isWide = wideSpace > 0 && draft.options.wideHeadingSpaces
            guard end - start <= 6, end == line.count || line[end].isBlank || isWide else { return false }
            try close()
            if isWide { draft.replace(end..<(end + wideSpace), with: " ") }
            try addRegion(.line, (end + wideSpace)..<line.count)
        case "`", "~":
            guard let fence = Fence(in: line, at: start) else { return false }
            try close()
            block = .fence(fence)
        case "<":
            if draft.options.excerptMarker, let end = line.endOfExcerptMarker(at: start) {
                try startParagraph(at: start)
                if line.endsLine(end) {
                    contentEnd = line.count
                    try close()
                }
                return true
            }
            guard let kind = HTMLBlock(in: line, at: start, interruptsParagraph: interrupts) else { return false }
            try close()
            try readHTML(kind, start: start, from: start, isPreformatted: false)
        case "=", "-", "*", "_", "|", ":":
            let underlines = (line[start] == "=" || line[start] == "-") && line.endsLine(line.endOfRun(at: start))
            guard interrupts && underlines || line.isThematicBreak(at: start) else {
                guard interrupts else { return false }
                return try opensTable(at: start)
            }
            try close()
        case "{", "$", "\\":
            guard let end = endOfProtectedLines(at: start) else { return false }
            try startParagraph(at: start)
            line = draft.text.slice(0..<draft.text.endOfLine(from: end))
        default:
            return false
        }
        return true
    }

    private mutating func opensContainer(_ cursor: inout LineCursor, interrupts: Bool) throws(LimitExceeded) -> Bool {
        let (start, indent) = (cursor.content, cursor.indent)
        if line[start] == ">" {
            try close()
            cursor.skipMarker(1)
            cursor.skipIndent(1)
            containers.append(.quote)
        } else if let length = line.listMarkerLength(at: start, interruptsParagraph: interrupts) {
            try close()
            cursor.skipMarker(length)
            let gap = cursor.isAtEnd || cursor.indent > 4 ? 1 : cursor.indent
            cursor.skipIndent(gap)
            containers.append(.item(width: indent + length + gap))
        } else if draft.options.footnotes, let end = line.endOfNoteLabel(at: start), line.peek(end) == ":" {
            try close()
            guard openNote == nil else { return false }
            let column = start - Margin(quotes: quotes - margin.quotes).end(in: line, from: lineStart)
            openNote = (start..<end, Margin(quotes: quotes, indent: margin.indent + max(0, column - indent) + 4))
            cursor.skipMarker(end + 1 - start)
            cursor.skipIndent(.max)
            containers.append(.note)
        } else {
            return false
        }
        matched = containers.count
        guard matched <= MarkdownLimits.nesting else { throw .nesting(at: start) }
        try work.addMarks(1, at: start)
        return true
    }

    /// The end of a formula or tag that starts the line and whose lines are not Markdown blocks.
    private mutating func endOfProtectedLines(at start: Int) -> Int? {
        let text = draft.text
        guard line[start] == "{" else {
            guard draft.options.math, let formula = Formula(in: text, at: start, budget: &draft.budget) else {
                return nil
            }
            return formula.isDisplay && text.endsLine(formula.range.upperBound) ? formula.range.upperBound : nil
        }
        guard draft.options.tags, let tag = TagMarker(in: line, at: start) else { return nil }
        if tag.isOpaque, let end = tag.opaqueEnd(in: text, budget: &draft.budget),
            !tag.isRaw || TagMarker.isVerbatim(text.slice(tag.range.upperBound..<end.range.lowerBound))
        {
            return end.range.upperBound
        }
        return line.endsLine(tag.range.upperBound) ? tag.range.upperBound : nil
    }

    private mutating func readHTML(_ kind: HTMLBlock, start: Int, from content: Int, isPreformatted: Bool)
        throws(LimitExceeded)
    {
        let isPreformatted =
            isPreformatted
            || line.find(anyCaseTag: "<pre", from: content) ?? line.find(anyCaseTag: "<textarea", from: content)
                ?? line.find(anyCaseTag: "<script", from: content) != nil
        block = .html(kind, start: start, isPreformatted: isPreformatted)
        guard kind.ends(in: line, from: content) else { return }
        contentEnd = line.count
        try close()
    }

    /// Adds a line that opens no block: a table row, or the next or first line of a paragraph.
    private mutating func addText(at start: Int) throws(LimitExceeded) {
        switch block {
        case .paragraph(let first, _):
            block = .paragraph(start: first, lastLine: start)
            if line[start] == ":", line.peek(start + 1).isBlank, draft.options.definitionLists {
                draft.protect(start..<line.skip(from: start + 1) { $0.isBlank }, as: .definition)
            }
        case .table(let columns) where matched == containers.count:
            try addRow(TableRow(start..<line.count, columns: columns, in: &draft), columns: columns)
        default:
            try startParagraph(at: start)
        }
        if line[start] == "[", let link = LinkDefinition(in: line, at: start) { links.append(link) }
    }

    private mutating func startParagraph(at start: Int) throws(LimitExceeded) {
        try close()
        block = .paragraph(start: start, lastLine: start)
    }

    /// Takes the line if it is the dashes under a table's header.
    private mutating func opensTable(at start: Int) throws(LimitExceeded) -> Bool {
        guard case .paragraph(let first, let lastLine) = block, let dashes = TableRow(dashes: line, at: start) else {
            return false
        }
        let header = TableRow(lastLine..<draft.text.endOfLine(from: lastLine), columns: dashes.count, in: &draft)
        let mayRepair = draft.options.raggedTables && header.hasPipe && dashes.hasPipe
        let looksLikeItem = line[start] == "-" && line.peek(start + 1).isBlank
        let columns = max(header.count, dashes.count)
        guard columns <= MarkdownLimits.tableColumns else { throw .tableColumns(at: lastLine) }
        guard mayRepair || header.count == dashes.count && !looksLikeItem else {
            if !looksLikeItem { try work.addFailedTable(under: first..<start) }
            return false
        }
        if looksLikeItem { draft.insert("|", at: start) }
        header.pad(to: columns, with: " |", in: &draft)
        dashes.pad(to: columns, with: "-|", in: &draft)
        try addRegion(.paragraph, first..<lastLine)
        block = .table(columns: columns)
        try addRow(header, columns: columns)
        return true
    }

    private mutating func addRow(_ row: TableRow, columns: Int) throws(LimitExceeded) {
        try work.addRow(cells: max(columns, row.count), at: row.range.lowerBound)
        row.protectPipes(columns: columns, in: &draft)
        for cell in row.cells { try addRegion(.line, cell) }
    }

    @discardableResult
    private mutating func removeIndent(at cursor: LineCursor, upTo count: Int) -> Int {
        let start = cursor.index + (cursor.isInsideTab ? 1 : 0)
        let length = min(count, cursor.content - start)
        draft.remove(start..<(start + length))
        return length
    }

    /// Ends the open block, and the containers that the line did not continue.
    private mutating func close() throws(LimitExceeded) {
        switch block {
        case .paragraph(let start, _): try addRegion(.paragraph, start..<max(start, contentEnd))
        case .html(_, let start, _): try addRegion(.html, start..<max(start, contentEnd))
        default: break
        }
        block = .none
        while containers.count > matched {
            guard case .note = containers.removeLast(), let (label, margin) = openNote else { continue }
            let end = max(contentEnd, label.upperBound + 1)
            let body = draft.text.slice(0..<end).skip(from: label.upperBound + 1) { $0.isBlank }
            notes.append(NoteDefinition(label: draft.text.slice(label), body: body..<end, margin: margin))
            draft.remove(label.lowerBound..<end)
            openNote = nil
        }
    }

    private mutating func addRegion(_ kind: Draft.Region.Kind, _ range: Range<Int>) throws(LimitExceeded) {
        guard !range.isEmpty else { return }
        if kind != .html {
            try work.addInlines(of: range, in: draft.text)
            try work.addMarks(in: range, of: draft.text)
        }
        // A note is scanned when it is rendered.
        if openNote == nil { draft.regions.append(Draft.Region(kind: kind, range: range, quotes: quotes)) }
    }
}
