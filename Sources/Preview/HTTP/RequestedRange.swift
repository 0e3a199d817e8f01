import Support

/// What a `Range` header asks for. One that is malformed or has several ranges is ignored, as RFC 9110 allows.
enum RequestedRange: Equatable {
    case whole
    case part(Range<Int>)
    case unsatisfiable

    init(_ header: String?, size: Int) {
        let ends = header?.lowercased().removing(prefix: "bytes=")?.trimmed.pieces(separatedBy: "-", keepingEmpty: true)
        guard let ends, ends.count == 2, ends.joined().utf8.allSatisfy(\.isDigit), size > 0 else {
            self = .whole
            return
        }
        func number(_ digits: String) -> Int? { digits.isEmpty ? nil : Int(digits) ?? .max }
        switch (number(ends[0]), number(ends[1])) {
        case (nil, let length?):
            self = length == 0 ? .unsatisfiable : .part(max(0, size - length)..<size)
        case (let first?, let last) where first <= last ?? .max:
            self = first >= size ? .unsatisfiable : .part(first..<min(last ?? .max, size - 1) + 1)
        default:
            self = .whole
        }
    }
}
