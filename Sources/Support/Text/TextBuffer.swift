import Foundation

/// A growing run of UTF-8 that has one owner, so appending needs no uniqueness check.
@usableFromInline package struct TextBuffer: ~Copyable {
    @usableFromInline var storage: UnsafeMutablePointer<UInt8>
    @usableFromInline var capacity: Int
    @usableFromInline var length: Int = 0

    @inlinable package init(capacity: Int = 256) {
        self.capacity = max(capacity, 16)
        storage = .allocate(capacity: self.capacity)
    }

    deinit { storage.deallocate() }

    @inlinable package var count: Int { length }
    @inlinable package var isEmpty: Bool { length == 0 }
    @inlinable package var last: UInt8? { length > 0 ? storage[length - 1] : nil }
    @inlinable package var string: String { withBytes { String(utf8: $0) } }
    @inlinable package var bytes: Bytes { withBytes { Bytes($0) } }

    @inlinable package func withBytes<Result>(_ body: (ByteSpan) throws -> Result) rethrows -> Result {
        try body(ByteSpan(start: storage, count: length))
    }

    /// Keeps the first `count` bytes, and the allocation.
    @inlinable package mutating func truncate(to count: Int) { length = min(length, max(0, count)) }

    @usableFromInline mutating func grow(by extra: Int) {
        capacity = max(capacity * 2, length + extra)
        let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity)
        larger.update(from: storage, count: length)
        storage.deallocate()
        storage = larger
    }

    @inlinable package mutating func append(byte: UInt8) {
        if length == capacity { grow(by: 1) }
        storage[length] = byte
        length &+= 1
    }

    @inlinable package mutating func append(bytes: ByteSpan) {
        guard let source = bytes.baseAddress else { return }
        if capacity &- length < bytes.count { grow(by: bytes.count) }
        UnsafeMutableRawPointer(storage + length).copyMemory(from: source, byteCount: bytes.count)
        length &+= bytes.count
    }

    @inlinable package mutating func append(bytes: Bytes) { bytes.withUnsafeBufferPointer { append(bytes: $0) } }

    @inlinable package mutating func append(_ literal: StaticString) {
        append(bytes: ByteSpan(start: literal.utf8Start, count: literal.utf8CodeUnitCount))
    }

    @inlinable package mutating func append(text: String) { text.withBytes { append(bytes: $0) } }

    package mutating func append(scalar: Unicode.Scalar) { UTF8.encode(scalar) { append(byte: $0) } }

    /// Writes `number` in decimal, with zeros in front up to `width` digits.
    package mutating func append(number: Int, width: Int = 1) {
        if number < 0 { append("-") }
        let value = number.magnitude
        var unit: UInt = 1
        var digits = 1
        while value / unit >= 10 {
            unit *= 10
            digits += 1
        }
        for _ in 0..<max(0, width - digits) { append("0") }
        while unit > 0 {
            append(byte: UInt8(ascii: "0") + UInt8(value / unit % 10))
            unit /= 10
        }
    }

    /// Writes text so that it stays text in HTML or XML, in content and in double-quoted attributes.
    @inlinable package mutating func append(escaping bytes: ByteSpan) {
        func bit(for character: Unicode.Scalar) -> UInt64 { 1 &<< UInt64(character.value) }
        let special = bit(for: "\"") | bit(for: "&") | bit(for: "<") | bit(for: ">")
        var start = 0
        for index in 0..<bytes.count {
            let byte = bytes[index]
            let isSpecial = byte < 64 && special &>> UInt64(byte) & 1 != 0
            guard isSpecial else { continue }
            append(bytes: ByteSpan(start: bytes.baseAddress.unsafelyUnwrapped + start, count: index &- start))
            start = index &+ 1
            switch byte {
            case "\"": append("&quot;")
            case "&": append("&amp;")
            case "<": append("&lt;")
            default: append("&gt;")
            }
        }
        append(bytes: bytes.slice(start..<bytes.count))
    }

    @inlinable package mutating func append(escaping text: String) { text.withBytes { append(escaping: $0) } }

    /// Writes a quoted JSON string that is also safe inside a `<script>` element.
    package mutating func append(json bytes: ByteSpan) {
        append("\"")
        var start = 0
        for index in 0..<bytes.count {
            let byte = bytes[index]
            let needsEscape = byte < UInt8(ascii: " ") || byte == "\"" || byte == "\\" || byte == "<"
            guard needsEscape else { continue }
            append(bytes: bytes.slice(start..<index))
            start = index + 1
            switch byte {
            case "\"": append("\\\"")
            case "\\": append("\\\\")
            case "\n": append("\\n")
            case "\t": append("\\t")
            default:
                append("\\u00")
                append(hex: byte)
            }
        }
        append(bytes: bytes.slice(start..<bytes.count))
        append("\"")
    }

    package mutating func append(json text: String) { text.withBytes { append(json: $0) } }

    /// Writes two hexadecimal digits.
    package mutating func append(hex byte: UInt8, uppercase: Bool = false) {
        let ten = uppercase ? UInt8(ascii: "A") : UInt8(ascii: "a")
        func digit(_ value: UInt8) -> UInt8 { value < 10 ? UInt8(ascii: "0") + value : ten + (value - 10) }
        append(byte: digit(byte >> 4))
        append(byte: digit(byte & 15))
    }
}

extension String {
    /// The text that `write` appends to an empty buffer.
    @inlinable package static func building(capacity: Int = 256, _ write: (inout TextBuffer) -> Void) -> String {
        var buffer = TextBuffer(capacity: capacity)
        write(&buffer)
        return buffer.string
    }

    package var htmlEscaped: String { .building { $0.append(escaping: self) } }
}
