import Support

extension Node {
    /// Reads CSV as a list with a map for each row, whose keys are in the first row. A missing cell is empty text.
    package static func parse(csv file: SourceFile) throws(Diagnostic) -> Node {
        var rows = CSVRows(file)
        let header = try rows.next() ?? []
        let names = try columnNames(header, in: file)
        var records: [Node] = []
        while let row = try rows.next() {
            let range = row[0].range.lowerBound..<row[row.count - 1].range.upperBound
            guard (records.count + 1) * names.count <= NodeBuilder.sizeLimit else {
                throw CSVRows.tooLarge(at: file.location(range))
            }
            let stray = row.indices.first { !row[$0].text.isEmpty && ($0 >= names.count || names[$0].isEmpty) }
            if let stray {
                throw .error(
                    "the first row has no name for column \(stray + 1)", at: file.location(row[stray].range),
                    help: "start the file with a row that names each column, and quote a cell that holds a separator")
            }
            let missing = CSVRows.Cell(text: "", range: range.upperBound..<range.upperBound)
            let entries = names.indices.filter { !names[$0].isEmpty }.map { column in
                let cell = column < row.count ? row[column] : missing
                // Some programs quote every cell, so quotes do not make a number text.
                let value = Node(.scalar(cell.text, isQuoted: false), at: file.location(cell.range))
                return Entry(key: names[column], keyRange: header[column].range, value: value)
            }
            records.append(Node(.map(entries), at: file.location(range)))
        }
        return Node(.list(records), at: file.location(file.bytes.indices))
    }

    private static func columnNames(_ header: [CSVRows.Cell], in file: SourceFile) throws(Diagnostic) -> [String] {
        let names = header.map(\.text.cleanedName)
        var seen = Set<String>()
        for (name, cell) in zip(names, header) where !name.isEmpty && !seen.insert(name).inserted {
            throw .error("two columns are named '\(name)'", at: file.location(cell.range), help: "rename one of them")
        }
        return names
    }
}
