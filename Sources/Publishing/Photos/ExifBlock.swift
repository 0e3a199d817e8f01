import Support

/// EXIF data, from its TIFF header on. It is edited in place, since its parts find each other by offsets.
struct ExifBlock {
    enum Finding {
        case nothing, location, damage
    }

    private(set) var bytes: Bytes

    private static let orientationTag: Int = 0x0112
    private static let cameraTableTag: Int = 0x8769
    private static let gpsTableTag: Int = 0x8825
    private static let gpsVersionTag: Int = 0
    private static let entryLength: Int = 12
    private static let tableLimit: Int = 16
    private static let entryLimit: Int = 1000
    /// The size of one value of each type, by the type's number.
    private static let valueSizes: [Int] = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4]

    init(_ bytes: Bytes) { self.bytes = bytes }

    /// A block whose end is not known.
    init(in data: Bytes, at start: Int) { bytes = Bytes(data[start...].prefix(1 << 18)) }

    var orientation: Int? {
        entries(ofTable: number(4, 4)).first { number($0, 2) == Self.orientationTag }.map { number($0 + 8, 2) }
    }

    /// A block of the same length that says nothing else.
    var onlyOrientation: Bytes {
        let turn = UInt8(orientation.flatMap { (1...8).contains($0) ? $0 : nil } ?? 1)
        let block: Bytes = [0x4D, 0x4D, 0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, turn]
        return Bytes((block + Bytes(repeating: 0, count: bytes.count)).prefix(bytes.count))
    }

    /// Wipes each GPS table with its values, and the entry that leads to it. After `damage` the bytes are of no use.
    mutating func removeLocation() -> Finding {
        guard bytes.has("II", at: 0) || bytes.has("MM", at: 0), isWhole(table: number(4, 4)) else { return .damage }
        var finding = Finding.nothing
        var pending = [number(4, 4)]
        for _ in 0..<Self.tableLimit {
            guard let table = pending.popLast() else { break }
            let all = entries(ofTable: table)
            guard let last = all.last else { continue }
            pending += all.filter { number($0, 2) == Self.cameraTableTag }.map { number($0 + 8, 4) }
            pending.append(number(last + Self.entryLength, 4))
            let pointers = all.filter { number($0, 2) == Self.gpsTableTag && number($0 + 8, 4) != 0 }
            guard let pointer = pointers.first else { continue }
            let gps = number(pointer + 8, 4)
            guard pointers.count == 1, isWhole(table: gps), isWhole(table: table) else { return .damage }
            if entries(ofTable: gps).allSatisfy({ number($0, 2) == Self.gpsVersionTag }) { continue }
            guard wipe(table: gps) else { return .damage }
            remove(entry: pointer, ofTable: table, count: all.count)
            finding = .location
        }
        return finding
    }

    private var isLittleEndian: Bool { bytes.has("II", at: 0) }

    private func number(_ offset: Int, _ size: Int) -> Int {
        isLittleEndian ? bytes.little(offset, size) : bytes.big(offset, size)
    }

    /// The offsets of those entries that lie within the block.
    private func entries(ofTable table: Int) -> [Int] {
        guard table >= 8, table + 2 <= bytes.count else { return [] }
        let count = min(number(table, 2), Self.entryLimit, (bytes.count - table - 2) / Self.entryLength)
        return (0..<count).map { table + 2 + Self.entryLength * $0 }
    }

    private func isWhole(table: Int) -> Bool {
        table >= 8 && table + 2 <= bytes.count && entries(ofTable: table).count == number(table, 2)
    }

    /// Fails if it cannot be told where a value lies.
    private mutating func wipe(table: Int) -> Bool {
        let all = entries(ofTable: table)
        var ranges = [table..<(table + 2 + Self.entryLength * all.count)]
        for entry in all {
            let type = number(entry + 2, 2)
            guard (1..<Self.valueSizes.count).contains(type) else { return false }
            let length = Self.valueSizes[type] * number(entry + 4, 4)
            let start = number(entry + 8, 4)
            if length > 4 { ranges.append(start..<(start + length)) }
        }
        let fits = ranges.allSatisfy { $0.lowerBound >= 8 && $0.upperBound <= bytes.count }
        guard fits, ranges.map(\.count).reduce(0, +) <= bytes.count else { return false }
        for range in ranges { bytes.replaceSubrange(range, with: repeatElement(0, count: range.count)) }
        return true
    }

    /// The later entries, and the offset of the next table that follows them, move up.
    private mutating func remove(entry: Int, ofTable table: Int, count: Int) {
        let end = min(bytes.count, table + 2 + Self.entryLength * count + 4)
        let moved = Bytes(bytes[(entry + Self.entryLength)..<end]) + Bytes(repeating: 0, count: Self.entryLength)
        bytes.replaceSubrange(entry..<end, with: moved)
        let newCount: Bytes = [UInt8((count - 1) >> 8), UInt8((count - 1) & 0xFF)]
        bytes.replaceSubrange(table..<(table + 2), with: isLittleEndian ? newCount.reversed() : newCount)
    }
}
