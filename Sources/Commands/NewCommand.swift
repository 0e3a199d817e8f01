import Content
import Support

extension Option {
    static let draft: Option = Option(name: "draft", summary: "Start a draft, which is not published")
    static let page: Option = Option(name: "page", summary: "Start a page instead of a post")
    static let slug: Option = Option(
        name: "slug", short: "s", valueName: "S", summary: "The file's name, instead of one made from the title")
}

extension Command {
    static let new: Command = Command(
        name: "new", operands: "TITLE", operandCount: 1...Int.max, summary: "Start a post or page",
        details: "As in Hexo, TITLE may follow 'post', 'page', 'draft' or the name of a file in scaffolds/.",
        options: [.draft, .page, .slug, .site]
    ) { invocation in
        guard !invocation.has(.draft) || !invocation.has(.page) else {
            throw invocation.mistake("choose one of --draft and --page")
        }
        let site = try invocation.openSite()
        var words = invocation.operands
        let namesLayout =
            words.count > 1
            && (["post", "page", "draft"].contains(words[0])
                || words[0] == slugify(words[0]) && Files.isFile("\(site.root)/scaffolds/\(words[0]).md"))
        let named = namesLayout ? words.removeFirst() : site.settings.defaultLayout
        let layout = invocation.has(.draft) ? "draft" : invocation.has(.page) ? "page" : named
        var notices: [Diagnostic] = []
        let path = try Authoring(site: site).create(
            title: words.joined(separator: " "), layout: layout, slug: invocation[.slug], notices: &notices)
        invocation.console.report(notices)
        invocation.console.say("Created \(path)")
    }

    static let publish: Command = Command(
        name: "publish", operands: "NAME", operandCount: 1...Int.max, summary: "Turn a draft into a post",
        details: "The draft moves to the posts with its asset folder, and gets today's date if it has none.",
        options: [.site]
    ) { invocation in
        let words = invocation.operands.dropFirst(
            invocation.operands.count > 1 && invocation.operands[0] == "post" ? 1 : 0)
        let path = try Authoring(site: invocation.openSite()).publish(words.joined(separator: " "))
        invocation.console.say("Published \(path)")
    }
}
