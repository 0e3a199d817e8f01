import Support

/// Looks for a position in bytes whose structure is unknown, or is not trusted.
enum LocationTraces {
    /// The most EXIF blocks of each byte order that are looked at.
    private static let blockLimit: Int = 64
    /// The last is in UTF-16.
    private static let names: [StaticString] = ["GPSLatitude", "GPSLongitude", "GpsLatitude", "G\0P\0S\0L\0a\0t"]
    /// The boxes, keys and kinds of track in which MP4 and QuickTime files keep a position.
    private static let videoNames: [Bytes] =
        [[0xA9] + Bytes("xyz".utf8)] + ["loci\0", "quicktime.location", "gpmd\0", "camm\0"].map { Bytes($0.utf8) }

    static func show(in data: Bytes) -> Bool {
        if names.contains(where: { data.place(of: $0) != nil }) { return true }
        return exifStarts(in: data).contains { start in
            var exif = ExifBlock(in: data, at: start)
            let finding = exif.removeLocation()
            // Four bytes like a TIFF header occur among pixels by chance, but not after this name.
            let isNamed = start >= 6 && data.has("Exif\0\0", at: start - 6)
            return finding == .location || finding == .damage && isNamed
        }
    }

    static func show(inVideo data: Bytes) -> Bool {
        data.withUnsafeBufferPointer { video in videoNames.contains { video.find(bytes: $0) != nil } }
    }

    /// Where something like a TIFF header stands.
    static func exifStarts(in data: Bytes) -> [Int] {
        let headers: [StaticString] = ["II*\0", "MM\0*"]
        return headers.flatMap { header -> [Int] in
            guard let first = data.place(of: header) else { return [] }
            return Array(sequence(first: first) { data.place(of: header, from: $0 + 4) }.prefix(blockLimit))
        }
    }
}

extension [UInt8] {
    func place(of text: StaticString, from start: Int = 0) -> Int? {
        let wanted = text.withUTF8Buffer { Bytes($0) }
        return withUnsafeBufferPointer { $0.find(bytes: wanted, from: start) }
    }
}
