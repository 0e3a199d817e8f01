import Support

/// A body as plain text, with its length.
package struct Prose: Sendable {
    package let text: String
    private let spacedWords: Int
    private let cjkCharacters: Int

    init(html: String) {
        text = HTMLText.plain(html)
        (spacedWords, cjkCharacters) = text.withBytes { bytes in
            var words = 0
            var characters = 0
            var index = 0
            var hasLetters = false
            while index < bytes.count {
                let byte = bytes[index]
                var isLetter = byte.isAlphanumeric
                var endsWord = byte == " "
                if byte < 0x80 {
                    index += 1
                } else {
                    let (scalar, length) = bytes.scalar(at: index)
                    if scalar.isCJK { characters += 1 }
                    endsWord = scalar.value >= 0x2E80
                    isLetter = !endsWord && scalar.properties.isAlphabetic
                    index += length
                }
                if isLetter, !hasLetters { words += 1 }
                hasLetters = !endsWord && (hasLetters || isLetter)
            }
            return (words, characters)
        }
    }

    /// Each Chinese, Japanese or Korean character counts as a word.
    var wordCount: Int { spacedWords + cjkCharacters }

    /// At 230 words or 400 characters a minute, and never less than one.
    var readingMinutes: Int { max(1, Int((Double(spacedWords) / 230 + Double(cjkCharacters) / 400).rounded())) }
}
