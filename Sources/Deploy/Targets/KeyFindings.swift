import LenientCoding
import Support

/// Collects what is wrong with the values of one target.
struct KeyFindings {
    let type: Located<HostType>
    var all: [Diagnostic] = []

    mutating func add(_ diagnostic: Diagnostic) { all.append(diagnostic) }

    mutating func require(_ key: String, toHave value: String?) {
        if value?.nonEmpty == nil { addMissing("'\(key)'") }
    }

    mutating func addMissing(_ keys: String) {
        add(.error("a target of type \(type.value.rawValue) needs \(keys)", at: type.location))
    }

    mutating func limit(_ key: String, _ number: Located<Int>?, to range: ClosedRange<Int>) {
        guard let number, !range.contains(number.value) else { return }
        add(.error("'\(key)' must be from \(range.lowerBound) to \(range.upperBound)", at: number.location))
    }

    mutating func refuseControlCharacters(in texts: Located<String>?...) {
        for case let text? in texts where text.value.hasControlCharacter {
            add(.error("this value holds a control character", at: text.location))
        }
    }
}

extension String {
    /// Whether the text holds a byte below the space, which could end a line of a protocol.
    var hasControlCharacter: Bool { utf8.contains { $0 < UInt8(ascii: " ") } }
}
