import Support

/// Nothing in a JPEG file moves, because it finds its further pictures, such as an HDR gain map, by their offsets.
extension LocationRemoval {
    private static let xmpName: StaticString = "http://ns.adobe.com/xap/1.0/\0"
    private static let extendedXMPName: StaticString = "http://ns.adobe.com/xmp/extension/\0"
    /// The name, an id of 32 bytes, the whole length and this part's offset.
    private static let extendedXMPHeadLength: Int = 75

    mutating func cleanJPEG() {
        var end = 0
        while let next = bytes[end...].firstIndex(where: { $0 != 0 }), bytes.big(next, 2) == 0xFFD8 {
            end = cleanPicture(at: next)
        }
        cleanTrailer(from: end)
    }

    /// Returns where the picture ends.
    private mutating func cleanPicture(at start: Int) -> Int {
        var offset = start + 2
        var extendedXMP: [Range<Int>] = []
        var isAmongPixels = false
        defer { clean(extendedXMP: extendedXMP) }
        while let mark = bytes.withUnsafeBufferPointer({ $0.find(byte: 0xFF, from: offset) }), mark + 1 < bytes.count {
            // Stray bytes after a damaged segment may be the rest of it.
            if foundDamage, !isAmongPixels { fill(offset..<mark) }
            let marker = bytes[mark + 1]
            switch marker {
            case 0xD9: return mark + 2
            case 0x00..<0xC0, 0xD0...0xD8, 0xFF: offset = mark + 1
            default:
                offset = min(bytes.count, mark + 2 + max(2, bytes.big(mark + 2, 2)))
                if marker == 0xDA { isAmongPixels = true }
                let content = min(mark + 4, offset)..<offset
                guard marker >= 0xE0 else { continue }
                if bytes.has(Self.extendedXMPName, at: mark + 4), content.count >= Self.extendedXMPHeadLength {
                    extendedXMP.append(content)
                } else {
                    cleanSegment(content, markerAt: mark + 1)
                }
            }
        }
        return bytes.count
    }

    private mutating func cleanSegment(_ content: Range<Int>, markerAt place: Int) {
        let data = Bytes(bytes[content])
        if data.has("Exif\0", at: 0) {
            bytes.replaceSubrange(content, with: cleaned(exif: data))
        } else if data.has(Self.xmpName, at: 0) {
            let packet = content.dropFirst(Self.xmpName.utf8CodeUnitCount)
            bytes.replaceSubrange(packet, with: cleaned(xmp: Bytes(bytes[packet])))
        } else if !data.has("ICC_PROFILE", at: 0), mustDrop(data) {
            let commentMarker: UInt8 = 0xFE
            bytes[place] = commentMarker
            fill(content)
        }
    }

    /// A property may run from one segment into the next, so they are cleaned as one text.
    private mutating func clean(extendedXMP segments: [Range<Int>]) {
        let parts = segments.map { $0.dropFirst(Self.extendedXMPHeadLength) }
            .sorted { bytes.big($0.lowerBound - 4, 4) < bytes.big($1.lowerBound - 4, 4) }
        var packet = Bytes()
        for part in parts { packet += bytes[part] }
        var rest = cleaned(xmp: packet)[...]
        for part in parts {
            bytes.replaceSubrange(part, with: rest.prefix(part.count))
            rest = rest.dropFirst(part.count)
        }
    }
}
