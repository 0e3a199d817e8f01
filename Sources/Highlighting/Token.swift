/// What a piece of code is. The raw value is the letter of its CSS class.
package enum TokenKind: UInt8, Sendable {
    case comment = 0x63
    case string = 0x73
    case escape = 0x65
    case constant = 0x6E
    case keyword = 0x6B
    case type = 0x74
    case function = 0x66
    case attribute = 0x61
    case variable = 0x76
    case directive = 0x70
    case tag = 0x67
    case heading = 0x68
    case inserted = 0x69
    case deleted = 0x64
}

/// A run of bytes with one colour. Tokens come in order, are never empty and never overlap.
struct Token {
    let start: Int
    var end: Int
    let kind: TokenKind
}
