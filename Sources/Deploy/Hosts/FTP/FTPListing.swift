import Support

/// What a server sent for `NLST` or `LIST`.
struct FTPListing {
    private let lines: [String]

    init(_ bytes: Bytes) { lines = bytes.split { $0 == "\n" || $0 == "\r" }.map { String(utf8: $0) } }

    /// Of an `NLST`, in which some servers put the folder before each name.
    var names: [String] { lines.compactMap { $0.pieces(separatedBy: "/").last }.filter { $0 != "." && $0 != ".." } }

    /// Of a `LIST`, which has no standard form. Reads only lines that are plainly a file's in the manner of `ls -l`,
    /// with no space in the name.
    var sizes: [String: Int] {
        var sizes: [String: Int] = [:]
        for line in lines where line.utf8.first == UInt8(ascii: "-") {
            let fields = line.pieces(separatedBy: " ")
            if fields.count == 9, Int(fields[5]) == nil, Int(fields[6]) != nil { sizes[fields[8]] = Int(fields[4]) }
        }
        return sizes
    }
}
