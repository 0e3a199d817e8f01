import Foundation

extension SourceFile {
    /// The largest text file that is read, in bytes.
    package static let sizeLimit: Int = 16 << 20

    /// Reads a text file as an editor saved it; `name` is what diagnostics call it.
    package static func read(
        _ path: String, name: String, legacyEncoding: String? = nil, notices: inout [Diagnostic]
    ) throws(Diagnostic) -> SourceFile {
        let raw: Bytes
        do { raw = try Files.read(path, limit: sizeLimit) } catch {
            guard error.code == EFBIG else { throw .error("cannot read the file: \(error.reason)", path: name) }
            throw .error(
                "the file is larger than \(sizeLimit >> 20) MB", path: name, help: "split it into smaller files")
        }
        return try decode(raw, name: name, legacyEncoding: legacyEncoding, notices: &notices)
    }

    /// Gives UTF-8 with line feeds, and without a byte-order mark or control characters. Text that is not Unicode
    /// is read as `legacyEncoding` (an iconv name) with a notice, or refused.
    package static func decode(
        _ raw: Bytes, name: String, legacyEncoding: String? = nil, notices: inout [Diagnostic]
    ) throws(Diagnostic) -> SourceFile {
        var bytes = raw
        if let encoding = wideEncoding(of: raw) {
            guard let converted = convert(raw, from: encoding) else {
                throw .error("the file is damaged \(encoding) text", path: name, help: "save it again as UTF-8")
            }
            bytes = converted
        } else if let offset = raw.withUnsafeBufferPointer(firstInvalidByte) {
            guard let legacyEncoding, !isDamagedUTF8(raw), let converted = convert(raw, from: legacyEncoding) else {
                var error = Diagnostic.error(
                    "the text is not UTF-8", at: SourceFile(path: name, bytes: raw).location(at: offset),
                    help: "save the file as UTF-8")
                error.quotesSource = false
                throw error
            }
            notices.append(.notice("read as \(legacyEncoding), not UTF-8", path: name, help: "save the file as UTF-8"))
            bytes = converted
        }
        while bytes.starts(with: [0xEF, 0xBB, 0xBF]) { bytes.removeFirst(3) }
        return SourceFile(path: name, bytes: withoutControls(bytes))
    }

    private static func wideEncoding(of raw: Bytes) -> String? {
        if raw.starts(with: [0xFF, 0xFE, 0, 0]) { return "UTF-32LE" }
        if raw.starts(with: [0, 0, 0xFE, 0xFF]) { return "UTF-32BE" }
        if raw.starts(with: [0xFF, 0xFE]) { return "UTF-16LE" }
        if raw.starts(with: [0xFE, 0xFF]) { return "UTF-16BE" }
        guard raw.count >= 4, raw.count.isMultiple(of: 2) else { return nil }
        if raw[0] != 0, raw[1] == 0, raw[2] != 0, raw[3] == 0 { return "UTF-16LE" }
        return raw[0] == 0 && raw[1] != 0 && raw[2] == 0 && raw[3] != 0 ? "UTF-16BE" : nil
    }

    private static func firstInvalidByte(_ bytes: ByteSpan) -> Int? {
        if String(validating: bytes, as: UTF8.self) != nil { return nil }
        let repaired = String(utf8: bytes).utf8
        return zip(bytes, repaired).prefix { $0 == $1 }.count
    }

    /// UTF-8 with a few broken bytes may also pass as a legacy encoding, which would garble all of it.
    private static func isDamagedUTF8(_ raw: Bytes) -> Bool {
        let scalars = String(utf8: raw).unicodeScalars
        return scalars.count { $0.value >= 0x800 && $0 != "\u{FFFD}" } > scalars.count { $0 == "\u{FFFD}" }
    }

    private static func convert(_ raw: Bytes, from encoding: String) -> Bytes? {
        let converter = iconv_open("UTF-8", encoding)
        guard Int(bitPattern: converter) != -1 else { return nil }
        defer { iconv_close(converter) }
        var (input, output) = (raw, Bytes(repeating: 0, count: raw.count * 3 + 4))
        var (inputLeft, outputLeft) = (input.count, output.count)
        let result = input.withUnsafeMutableBytes { input in
            output.withUnsafeMutableBytes { output in
                var source = input.baseAddress?.assumingMemoryBound(to: CChar.self)
                var destination = output.baseAddress?.assumingMemoryBound(to: CChar.self)
                return iconv(converter, &source, &inputLeft, &destination, &outputLeft)
            }
        }
        return result == -1 ? nil : Bytes(output.dropLast(outputLeft))
    }

    private static func withoutControls(_ bytes: Bytes) -> Bytes {
        func isControl(_ byte: UInt8) -> Bool { byte < 0x20 && byte != 0x0A && byte != 0x09 || byte == 0x7F }
        return bytes.withUnsafeBufferPointer { text in
            // The lead bytes of C1 controls and of U+FFFE and U+FFFF, which XML and YAML both refuse.
            func forbiddenLength(at index: Int) -> Int {
                if text[index] == 0xC2 { return text.peek(index + 1) < 0xA0 ? 2 : 0 }
                if text[index] == 0xEF { return text.peek(index + 1) == 0xBF && text.peek(index + 2) >= 0xBE ? 3 : 0 }
                if text[index] == 0x1B, text.peek(index + 1) == "[" {
                    // A terminal's colour code goes whole, or its `[31m` would stay as text.
                    let end = text.skip(from: index + 2) { $0.isDigit || $0 == ";" }
                    if text.peek(end) == "m" { return end + 1 - index }
                }
                return isControl(text[index]) ? 1 : 0
            }
            // This has no branch, so it is vectorized, and it clears nearly every file.
            var suspects: UInt8 = 0
            for index in 0..<max(0, text.count - 1) {
                let (byte, next) = (text[index], text[index &+ 1])
                let isLow: UInt8 = (byte < 0x20 ? 1 : 0) & (byte != 0x0A ? 1 : 0) & (byte != 0x09 ? 1 : 0)
                suspects |=
                    isLow | (byte == 0x7F ? 1 : 0) | (byte == 0xC2 ? 1 : 0) | (byte == 0xEF ? 1 : 0)
                    & (next == 0xBF ? 1 : 0)
            }
            guard suspects != 0 || text.last.map(isControl) == true,
                var index = text.indices.first(where: { forbiddenLength(at: $0) > 0 })
            else { return bytes }
            var cleaned = Bytes(text[..<index])
            while index < text.count {
                if text[index] == "\r" {
                    // Converting CRLF twice gives CR CR LF, which is one line end. Other returns end a line each.
                    let end = text.skip(from: index) { $0 == "\r" }
                    if text.peek(end) != "\n" { cleaned += repeatElement(0x0A, count: end - index) }
                    index = end
                    continue
                }
                let length = forbiddenLength(at: index)
                if length == 0 { cleaned.append(text[index]) }
                index += max(1, length)
            }
            return cleaned
        }
    }
}
