import Foundation
import Support
import Testing

@testable import Highlighting

/// Code with each token written as `‹`, its class, its text and `›`.
private let samples: [(language: String, marked: String)] = [
    ("swift", #"‹kfunc› ‹fa›() { ‹s"x›‹e\(›‹ff›(‹s")"›)‹e)›‹s"› } ‹c/* /* */ */› b.default"#),
    ("swift", ##"‹p@main› ‹s#"\n"›‹e\#(›a‹e)›‹s"#› ‹n1.5e-3› ‹n0›..<‹n2›"##),
    ("objc", "‹p#import› ‹s<a/b.h>›\n‹k@end› [a ‹aset›:‹s@\"x\"›];"),
    ("c", "‹tint› a = ‹s'\"'›; ‹c// b›"),
    ("c++", #"‹sR"x(a)")x"› ‹n1'000›"#),
    ("c#", #"‹s@"a\""b"› ‹s$"{{›‹e{›a‹e}›‹s"›"#),
    ("java", "‹p@Test› ‹tString› a = ‹s\"\"\"\n\"b\"\"\"›;"),
    ("kotlin", #"‹kfun› ‹fa›() = ‹s"›‹v$b›‹e${›c‹e}›‹s"›"#),
    ("go", "a := ‹s`\\\n`› + ‹nnil›"),
    ("rust", ##"&‹v'a› ‹s'b'› ‹sr#"a"b"#› ‹fprintln!›()"##),
    ("dart", #"‹sr'$a\'› ‹s'›‹v$a›‹s'›"#),
    ("python", #"‹sf"›‹e{›a[‹s'b'›]‹e}›‹s"› ‹sr'\''› ‹c# c›"#),
    ("ruby", "‹fa›(‹s<<~E›, ‹s:b›)\n‹s # ›‹e#{›c‹e}›‹s\n E›\n‹s%w[a [b]]› ‹v@d›"),
    ("php", "<‹gp›>‹p<?php› ‹kecho› ‹s\"›‹v$a›‹s\"›; ‹p?>›it's</‹gp›>"),
    ("php", "‹v$a› = ‹s<<<'E'›\n‹s$b\nE›;"),
    ("lua", "‹c--[=[ ]]\n]=]› ‹s[[a]]› b[‹n1›] ‹c-- c›"),
    ("js", #"a = b / c / ‹n2›; ‹kreturn› ‹s/[/"]/g›"#),
    ("js", "‹s`a›‹e${›{b: ‹s`c`›}‹e}›‹s`›"),
    ("jsx", "(<‹ga› ‹ab›=‹e{›‹n1›‹e}›>it's <‹gbr›/></‹ga›>) < c"),
    ("ts", "‹klet› a: ‹tstring› = <‹tany›>b ‹c// c›"),
    ("vue", #"<‹ga› ‹a:b›=‹s"›‹n1›‹s"›>‹e{{› ‹ff›() ‹e}}›</‹ga›>"#),
    ("html", "<‹gscript›>‹c// a›</‹gscript›><‹gstyle›>‹gb›{‹ac›:‹n0›}</‹gstyle›>‹c<!-- d -->›"),
    ("xml", "‹p<?xml?>›<‹ga› ‹ab›=‹s'c'›>‹n&lt;›</‹ga›>"),
    ("css", "‹ga:hover› { ‹acolor›: ‹n#fff›; ‹ab›: ‹furl›(‹s//a›) } ‹c/* c */›"),
    ("scss", "‹v$a-b›: ‹n1px›; ‹c// c›"),
    ("json", #"{‹a"a"›: [‹s"b"›, ‹ntrue›]}"#),
    ("yaml", "- ‹aa›: |\n‹s    # b›\n  ‹ac›: ‹sit's#d› ‹c# e›\n‹af›: [‹n1›, ‹nno›]"),
    ("toml", "‹g[a]›\n‹ab› = [‹n1›,\n‹s'c'›] ‹c# d›"),
    ("ini", "‹c; a›\n‹ab› = ‹sc#d›"),
    ("sql", "‹kSelect› ‹s'a''b'› ‹c-- c›"),
    ("sh", "‹fcat› ‹s<<E› ‹a-n›\n‹s# ›‹v$a›‹s\nE›\n‹fecho› a#b ‹v$#› \\' ‹c# c›"),
    ("console", "$ ‹fls›\n‹fcan›‹s't›\n$ ‹fpwd›"),
    ("powershell", #"‹c<# a #>› ‹v$b› = ‹s"c\›‹e`"›‹s"›"#),
    ("dockerfile", "‹kFROM› a ‹kAS› b ‹c# c›"),
    ("nginx", "‹kserver› { ‹klisten› ‹n80›; ‹kroot› ‹v$a›; }"),
    ("make", "‹vA› := b\n‹fall›: c\n\tcc ‹v$(A)› ‹v$@›"),
    ("diff", "‹h--- a›\n‹h+++ b›\n‹d-c›\n‹i+d›\n e"),
    ("md", "‹h# a›\n‹k-› ‹s`b`› [‹ac›](‹sd›)\n‹s```js›\n‹klet›\n‹s```›"),
]

@Test(arguments: samples)
func findsTheTokens(language: String, marked: String) {
    let code = marked.replacingOccurrences(of: "‹.|›", with: "", options: .regularExpression)
    let expected = marked.htmlEscaped.replacingOccurrences(of: "›", with: "</span>")
        .replacingOccurrences(of: "‹(.)", with: "<span class=\"$1\">", options: .regularExpression)
    #expect(html(code, Listing(language: Language(named: language))) == expected)
}
