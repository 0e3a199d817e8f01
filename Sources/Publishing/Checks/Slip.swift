/// A kind of markup that shows as text, and how to mend it.
enum Slip: Hashable {
    case heading, list, bold, table, fence, image, link, wideBrackets, math, container, emoji, mark, tag

    var message: String {
        let subject: String =
            switch self {
            case .heading: "this heading"
            case .list: "this list"
            case .bold: "this '**'"
            case .table: "this table"
            case .fence: "this code fence"
            case .image: "this picture"
            case .link, .wideBrackets: "this link"
            case .math: "this '$$'"
            case .container: "this box's marker"
            case .emoji: "this emoji's name"
            case .mark: "this '=='"
            case .tag: "this tag"
            }
        return subject + " shows as text"
    }

    var help: String {
        switch self {
        case .heading: "put a space after the last '#', and a blank line above"
        case .list: "put a space after each '-'"
        case .bold: "write **words** within one paragraph, with no space inside the stars; for stars, write \\*\\*"
        case .table: "put the headings right above the dashes, with a cell of dashes for each and a blank line above"
        case .fence: "put ``` on a line of its own, before the code and after it"
        case .image: "write ![text](address), with plain brackets, no space between them and %20 for a space"
        case .link: "write [text](address), with no space between the brackets and %20 for a space in the address"
        case .wideBrackets: "write [text](address) with plain brackets instead of full-width ones"
        case .math: "close the formula with $$, with no blank line inside it, and leave markdown.math on"
        case .container: "write {% note %} and {% endnote %} around the text, or quote it under > [!NOTE]"
        case .emoji: "set markdown.emoji to true, or type the emoji itself"
        case .mark: "set markdown.marks to true, or write <mark>words</mark>"
        case .tag: "check its name, its arguments and its end tag; to show a tag, put it in backticks"
        }
    }
}
