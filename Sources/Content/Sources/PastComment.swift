import LenientCoding

/// A reader's comment that is kept in the front matter. All of it is a stranger's writing, and so is only ever text.
package struct PastComment: Decodable, Sendable {
    package let id: String?
    package let author: String?
    package let link: String?
    package let date: WrittenDate?
    package let text: String?
    package let replies: [PastComment]?
}
