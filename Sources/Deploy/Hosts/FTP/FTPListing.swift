import Support

/// What a server sent for `LIST`, `MLSD`, `MLST` or `STAT`. Reads standard facts, `ls -l` and the manner of DOS.
struct FTPListing {
    enum Kind: Equatable, Sendable {
        case file(size: Int)
        case folder
        /// A link, for one.
        case other
    }

    /// By the bytes of the name, since strings that are composed differently compare equal. With `.` and `..`.
    private(set) var entries: [Bytes: Kind] = [:]
    /// The lines that have no form we know.
    private(set) var unreadLines: [String] = []

    init(lines: [String]) {
        for line in lines {
            let bytes = Bytes(line.utf8.drop { $0 == " " })
            let fields = bytes.split(separator: UInt8(ascii: " "))
            if fields.isEmpty || (fields.count == 2 && fields[0].elementsEqual("total".utf8)) { continue }
            if let (name, kind) = Self.facts(bytes, fields) ?? Self.unix(bytes, fields) ?? Self.dos(bytes, fields) {
                // Some servers put the folder before each name.
                entries[Bytes(name.split(separator: UInt8(ascii: "/")).last ?? name)] = kind
            } else {
                unreadLines.append(line)
            }
        }
    }

    init(_ bytes: Bytes) { self.init(lines: Self.lines(of: bytes)) }

    /// Of an `NLST`, in which some servers put the folder before each name.
    static func names(in bytes: Bytes) -> [String] {
        lines(of: bytes).compactMap { $0.pieces(separatedBy: "/").last }.filter { $0 != "." && $0 != ".." }
    }

    var names: [String] { entries.keys.map { String(utf8: $0) }.filter { $0 != "." && $0 != ".." }.sorted() }

    var sizes: [String: Int] {
        var sizes: [String: Int] = [:]
        for case (let name, .file(let size)) in entries { sizes[String(utf8: name)] = size }
        return sizes
    }

    private static func lines(of bytes: Bytes) -> [String] {
        bytes.split { $0 == "\n" || $0 == "\r" }.map { String(utf8: $0) }
    }

    private typealias Field = ArraySlice<UInt8>

    private static func number(_ field: Field) -> Int? {
        field.allSatisfy(\.isDigit) ? Int(String(decoding: field, as: UTF8.self)) : nil
    }

    /// `type=file;size=5; name`
    private static func facts(_ line: Bytes, _ fields: [Field]) -> (Field, Kind)? {
        guard fields.count > 1, fields[0].last == UInt8(ascii: ";") else { return nil }
        let facts = String(decoding: fields[0], as: UTF8.self).lowercased().pieces(separatedBy: ";")
        let name = line[(fields[0].endIndex + 1)...]
        if facts.contains("type=cdir") { return (Field(".".utf8), .folder) }
        if facts.contains("type=pdir") { return (Field("..".utf8), .folder) }
        if facts.contains("type=dir") { return (name, .folder) }
        let size = facts.first { $0.hasPrefix("size=") }.flatMap { number(Field($0.utf8.dropFirst(5))) }
        guard facts.contains("type=file"), let size else { return (name, .other) }
        return (name, .file(size: size))
    }

    /// `-rw-r--r-- 1 owner group 5 Dec 25 06:06 name`, in which the group may be left out.
    private static func unix(_ line: Bytes, _ fields: [Field]) -> (Field, Kind)? {
        guard fields.count >= 8, fields[0].count >= 10, let type = fields[0].first, "-dlbcps".utf8.contains(type)
        else { return nil }
        for month in 4..<fields.count - 3 {
            let isTimeOrYear = fields[month + 2].allSatisfy { $0.isDigit || $0 == ":" }
            guard let size = number(fields[month - 1]), number(fields[month]) == nil,
                number(fields[month + 1]) != nil, isTimeOrYear
            else { continue }
            let name = line[(fields[month + 2].endIndex + 1)...]
            if type == "-" { return (name, .file(size: size)) }
            if type == "d" { return (name, .folder) }
            let arrow = fields[(month + 4)...].first { $0.elementsEqual("->".utf8) }
            return (arrow.map { name[..<($0.startIndex - 1)] } ?? name, .other)
        }
        return nil
    }

    /// `12-25-26 06:06AM <DIR> name`, or with a size for `<DIR>`.
    private static func dos(_ line: Bytes, _ fields: [Field]) -> (Field, Kind)? {
        guard fields.count >= 4, fields[0].allSatisfy({ $0.isDigit || $0 == "-" }),
            fields[1].contains(UInt8(ascii: ":"))
        else { return nil }
        let name = line[fields[3].startIndex...]
        if fields[2].elementsEqual("<DIR>".utf8) { return (name, .folder) }
        return (name, number(fields[2]).map { .file(size: $0) } ?? .other)
    }
}
