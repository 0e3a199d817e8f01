/// Puts each picture into the column that is shortest so far, the leftmost of equals.
enum Waterfall {
    /// A picture's top lies `above` column widths and `row` gaps down, at any width of the page.
    struct Place: Equatable {
        let column: Int
        let row: Int
        let above: Double
    }

    /// `ratios` are heights over widths. Gaps do not grow with the page, so they are weighed as at `width` pixels.
    static func places(of ratios: [Double], columns: Int, gap: Int, width: Int) -> [Place] {
        let columnWidth = max(1, Double(width - gap * (columns - 1)) / Double(columns))
        func top(_ place: Place) -> Double { place.above * columnWidth + Double(place.row * gap) }
        var next = (0..<columns).map { Place(column: $0, row: 0, above: 0) }
        return ratios.map { ratio in
            let place = next.reduce(next[0]) { top($1) < top($0) - 0.001 ? $1 : $0 }
            next[place.column] = Place(column: place.column, row: place.row + 1, above: place.above + ratio)
            return place
        }
    }
}
