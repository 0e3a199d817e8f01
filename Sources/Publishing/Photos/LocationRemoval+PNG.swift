import Support

extension LocationRemoval {
    /// How many bytes of compressed text are unpacked for one picture.
    private static let textLimit: Int = 1 << 27

    mutating func cleanPNG() {
        var kept = Bytes(bytes.prefix(8))
        var offset = kept.count
        var allowance = Self.textLimit
        var isAtEnd = false
        while !isAtEnd, offset + 8 <= bytes.count {
            let name = String(utf8: bytes[(offset + 4)..<(offset + 8)])
            let end = offset + 12 + bytes.big(offset, 4)
            let whole = offset..<min(end, bytes.count)
            let data = Bytes(bytes[(offset + 8)..<min(end - 4, bytes.count)])
            let original = Chunk(name: name, data: data)
            if let chunk = cleaned(original, allowance: &allowance) {
                kept += chunk == original ? bytes[whole] : chunk.bytes[...]
            }
            offset = whole.upperBound
            isAtEnd = name == "IEND"
        }
        bytes = kept + bytes[offset...]
        cleanTrailer(from: kept.count)
    }

    private struct Chunk: Equatable {
        let name: String
        let data: Bytes

        var bytes: Bytes {
            let named = Bytes(name.utf8) + data
            return Self.field(data.count) + named + Self.field(Zlib.checksum(of: named))
        }

        private static func field(_ number: Int) -> Bytes {
            [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: number >> $0) }
        }
    }

    /// Nil if the chunk is left out.
    private mutating func cleaned(_ chunk: Chunk, allowance: inout Int) -> Chunk? {
        switch chunk.name {
        case "IHDR", "PLTE", "IDAT", "fdAT", "iCCP", "IEND": return chunk
        case "eXIf", "exIf": return Chunk(name: chunk.name, data: cleaned(exif: chunk.data))
        case "tEXt", "zTXt", "iTXt": return cleaned(text: chunk, allowance: &allowance)
        case "zxIf", "zXIf":
            // An early, compressed form of EXIF, which no browser reads.
            foundDamage = true
            return nil
        default: return mustDrop(chunk.data) ? nil : chunk
        }
    }

    private mutating func cleaned(text chunk: Chunk, allowance: inout Int) -> Chunk? {
        let keyword = Bytes(chunk.data.prefix { $0 != 0 })
        let name = String(utf8: keyword).lowercased()
        // ImageMagick repeats each EXIF field as a text such as `exif:GPSLatitude`.
        if name.hasPrefix("gps") || name.contains(":"), XMPPacket.isLocation(name.pieces(separatedBy: ":").last ?? "") {
            foundLocation = true
            return nil
        }
        guard let text = Self.text(of: chunk, after: keyword.count + 1, allowance: &allowance) else {
            foundDamage = true
            return nil
        }
        let isProfile = name.hasPrefix("raw profile type")
        guard let cleaned = isProfile ? cleaned(profile: text, named: name) : cleaned(xmp: text) else { return nil }
        if cleaned == text { return chunk }
        return isProfile
            ? Chunk(name: "tEXt", data: keyword + [0] + cleaned)
            : Chunk(name: "iTXt", data: keyword + [0, 0, 0, 0, 0] + cleaned)
    }

    private static func text(of chunk: Chunk, after start: Int, allowance: inout Int) -> Bytes? {
        let rest = chunk.data.dropFirst(start)
        if chunk.name == "tEXt" { return Bytes(rest) }
        if chunk.name == "zTXt" { return Zlib.inflated(Bytes(rest.dropFirst()), allowance: &allowance) }
        // Two bytes tell of compression; then come the language, the translated keyword and the text.
        let fields = rest.dropFirst(2).split(separator: 0, maxSplits: 2, omittingEmptySubsequences: false)
        guard fields.count == 3 else { return nil }
        return rest.first == 0 ? Bytes(fields[2]) : Zlib.inflated(Bytes(fields[2]), allowance: &allowance)
    }

    /// ImageMagick writes a profile as its kind, its length and lines of hexadecimal digits. Nil if it is left out.
    private mutating func cleaned(profile text: Bytes, named name: String) -> Bytes? {
        let fields = text.split(maxSplits: 2, whereSeparator: \.isSpace)
        guard fields.count == 3 else {
            foundDamage = true
            return nil
        }
        let places = fields[2].indices.filter { text[$0].hexValue != nil }
        let digits = places.compactMap { text[$0].hexValue }
        let profile: Bytes = (0..<(digits.count / 2)).map { digits[2 * $0] << 4 | digits[2 * $0 + 1] }
        let isExif = name.hasSuffix("exif") || profile.has("Exif\0", at: 0)
        let cleaned = isExif ? cleaned(exif: profile) : cleaned(xmp: profile)
        var result = text
        let alphabet = Bytes("0123456789abcdef".utf8)
        for (index, byte) in cleaned.enumerated() where byte != profile[index] {
            result[places[2 * index]] = alphabet[Int(byte >> 4)]
            result[places[2 * index + 1]] = alphabet[Int(byte & 15)]
        }
        return result
    }
}
