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
            // 1 once the word so far has a letter. Code would make a branch on this unpredictable.
            var hasLetters = 0
            while index < bytes.count {
                let byte = bytes[index]
                var isLetter = (byte.isLetter ? 1 : 0) | (byte.isDigit ? 1 : 0)
                var continuesWord = byte == " " ? 0 : 1
                if byte < 0x80 {
                    index &+= 1
                } else {
                    let (scalar, length) = bytes.scalar(at: index)
                    if scalar.isCJK { characters += 1 }
                    let isWide = scalar.value >= 0x2E80
                    continuesWord = isWide ? 0 : 1
                    isLetter = !isWide && scalar.properties.isAlphabetic ? 1 : 0
                    index += length
                }
                words &+= isLetter & ~hasLetters
                hasLetters = continuesWord & (hasLetters | isLetter)
            }
            return (words, characters)
        }
    }

    /// Each Chinese, Japanese or Korean character counts as a word.
    var wordCount: Int { spacedWords + cjkCharacters }

    /// At 230 words or 400 characters a minute, and never less than one.
    var readingMinutes: Int { max(1, Int((Double(spacedWords) / 230 + Double(cjkCharacters) / 400).rounded())) }
}
