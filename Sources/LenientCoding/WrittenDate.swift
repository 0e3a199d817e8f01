import Support

/// A date as someone wrote it, before any time zone is applied.
package struct WrittenDate: NodeDecodable, Sendable, Hashable {
    package var clock: CivilTime
    /// Seconds east of UTC, if the text said.
    package var offset: Int?
    /// Whether YAML itself reads the text as a time in a zone, which Hexo files under its day in UTC.
    package var isZonedTimestamp: Bool = false

    package init(clock: CivilTime, offset: Int? = nil) {
        self.clock = clock
        self.offset = offset
    }

    package init(node: Node) throws(Diagnostic) {
        let text = try node.string()
        switch Self.read(text) {
        case .date(let date): self = date
        case .ambiguous:
            throw node.unreadable(
                as: "a date that can be read one way only", help: "put the year first, like 2024-05-17")
        case .unreadable: throw node.unreadable(as: "a date", help: "write it like 2024-05-17 or 2024-05-17 09:30")
        }
        if offset != nil, case .scalar(_, isQuoted: false) = node.content {
            let timestamp = /\d{4}-\d\d?-\d\d?(?:[Tt]|\s+)\d\d?:\d\d:\d\d(?:\.\d*)?\s*(?:Z|[-+]\d\d?(?::\d\d)?)/
            isZonedTimestamp = text.wholeMatch(of: timestamp) != nil
        }
    }

    package init?(_ text: String) {
        guard case .date(let date) = Self.read(text) else { return nil }
        self = date
    }

    fileprivate enum Reading {
        case date(WrittenDate)
        case ambiguous, unreadable
    }

    private static func read(_ text: String) -> Reading {
        text.cleanedName.withHalfWidthForms.withBytes { bytes in
            var scanner = DateScanner(bytes: bytes)
            return bytes.count <= 100 && scanner.scan() ? scanner.reading : .unreadable
        }
    }
}

/// Collects the numbers, month name, time and zone of a date in whatever order they come.
private struct DateScanner {
    let bytes: ByteSpan
    var index: Int = 0
    var numbers: [(value: Int, digits: Int)] = []
    var month: Int?
    var time: [Int] = []
    var isAfternoon: Bool?
    var offset: Int?

    /// CST is left out of the offsets: it is China's zone as often as Chicago's, so the site's own zone decides.
    private static let zoneHours: [String: Int] = [
        "z": 0, "ut": 0, "utc": 0, "gmt": 0, "est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8,
        "pdt": -7,
        "cet": 1, "cest": 2, "jst": 9, "kst": 9, "hkt": 8, "sgt": 8,
    ]
    private static let fillers: Set<String> = ["t", "st", "nd", "rd", "th", "at", "of", "cst", "年", "月", "日", "号", "號"]

    mutating func scan() -> Bool {
        while index < bytes.count {
            let byte = bytes[index]
            if byte.isDigit {
                guard scanNumber() else { return false }
            } else if (byte == "+" || byte == "-") && !time.isEmpty && (numbers.count >= 3 || month != nil) {
                guard scanOffset() else { return false }
            } else if byte == "(", let close = bytes.find(byte: 0x29, from: index) {
                index = close + 1
            } else if byte.isSpace || ",-/._".utf8.contains(byte) {
                index += 1
            } else {
                guard scanWord() else { return false }
            }
        }
        return true
    }

    private mutating func digits() -> (value: Int, digits: Int)? {
        let end = bytes.skip(from: index) { $0.isDigit }
        defer { index = end }
        guard end > index, end - index <= 14 else { return nil }
        return (bytes[index..<end].reduce(0) { $0 * 10 + Int($1 - 0x30) }, end - index)
    }

    private mutating func take(_ texts: StaticString...) -> Bool {
        guard let text = texts.first(where: { bytes.has($0, at: index) }) else { return false }
        index += text.utf8CodeUnitCount
        return true
    }

    private mutating func scanNumber() -> Bool {
        guard let number = digits() else { return false }
        guard take(":", "时", "時", "点", "點") else {
            numbers.append(number)
            return true
        }
        guard time.isEmpty else { return false }
        time = [number.value]
        while time.count < 3, let part = digits() {
            time.append(part.value)
            guard take(":", "分", "秒") else { break }
        }
        if time.count == 3, bytes.peek(index + 1).isDigit, take(".", ",") {
            index = bytes.skip(from: index) { $0.isDigit }
        }
        return bytes[index - 1] != ":"
    }

    private mutating func scanOffset() -> Bool {
        let sign = bytes[index] == "-" ? -1 : 1
        index += 1
        guard let first = digits(), first.digits <= 4 else { return false }
        let minutes = first.digits > 2 ? first.value % 100 : take(":") ? digits()?.value ?? 60 : 0
        let hours = first.digits > 2 ? first.value / 100 : first.value
        guard hours <= 14, minutes < 60 else { return false }
        offset = sign * (hours * 3600 + minutes * 60)
        return true
    }

    private mutating func scanWord() -> Bool {
        if take("星期", "周", "週") { return take("一", "二", "三", "四", "五", "六", "日", "天") }
        if take("上午", "凌晨", "早上") {
            isAfternoon = false
        } else if take("下午", "晚上", "中午") {
            isAfternoon = true
        } else {
            let end =
                bytes[index].isLetter ? bytes.skip(from: index) { $0.isLetter } : index + bytes.scalar(at: index).length
            let word = String(utf8: bytes[index..<end].map(\.lowercased))
            index = end
            func abbreviates(_ name: String) -> Bool { word.utf8.count >= 3 && name.lowercased().hasPrefix(word) }
            if let hours = Self.zoneHours[word] {
                offset = offset ?? hours * 3600
            } else if word == "am" || word == "pm" {
                isAfternoon = word == "pm"
            } else if month == nil, let found = CivilTime.monthNames.firstIndex(where: abbreviates) {
                month = found + 1
            } else {
                return Self.fillers.contains(word) || CivilTime.weekdayNames.contains(where: abbreviates)
            }
        }
        return true
    }

    var reading: WrittenDate.Reading {
        var (parts, time) = (numbers.map(\.value), time)
        let widths = numbers.map(\.digits)
        if month == nil, time.isEmpty, widths == [9] || widths == [10] || widths == [12] || widths == [13] {
            let clock = CivilTime(seconds: widths[0] > 10 ? parts[0] / 1000 : parts[0])
            // Twelve digits are more likely 202405170930 than milliseconds before September 2001.
            if widths != [12] { return .date(WrittenDate(clock: clock, offset: 0)) }
        }
        if month == nil, widths == [8] || time.isEmpty && (widths == [8, 6] || widths == [12] || widths == [14]) {
            let stamp =
                widths == [8, 6]
                ? parts[0] * 1_000_000 + parts[1] : parts[0] * (widths == [8] ? 1_000_000 : widths == [12] ? 100 : 1)
            parts = [stamp / 10_000_000_000, stamp / 100_000_000 % 100, stamp / 1_000_000 % 100]
            if time.isEmpty { time = [stamp / 10000 % 100, stamp / 100 % 100, stamp % 100] }
        } else if let month {
            guard parts.count == 2, let year = widths.firstIndex(of: 4) else { return .unreadable }
            parts = [parts[year], month, parts[1 - year]]
        } else if widths.count == 3, widths[0] <= 2, widths[2] == 4 {
            guard parts[0] > 12 || parts[1] > 12 || parts[0] == parts[1] else { return .ambiguous }
            parts = [parts[2], min(parts[0], parts[1]), max(parts[0], parts[1])]
        } else if widths.count == 6, widths[0] == 4, time.isEmpty {
            time = Array(parts[3...])
        } else if widths.count != 3 || widths[0] != 4 {
            return .unreadable
        }
        time += [0, 0, 0]
        if let isAfternoon, time[0] <= 12 { time[0] = time[0] % 12 + (isAfternoon ? 12 : 0) }
        let endsDay = time.starts(with: [24, 0, 0])
        let clock = CivilTime(
            year: parts[0], month: parts[1], day: parts[2], hour: endsDay ? 0 : time[0], minute: time[1],
            second: time[2])
        guard clock.isValid else { return .unreadable }
        return .date(WrittenDate(clock: endsDay ? CivilTime(seconds: clock.seconds + 86400) : clock, offset: offset))
    }
}
