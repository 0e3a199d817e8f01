import Support
import Testing

@Test func anErrorShowsItsLineAndWhatToDo() {
    #expect(
        failure(of: "<h1>\n中文 {{ title | uper }}")?.description == """
            page.html:2:15: error: unknown filter 'uper'
              2 | 中文 {{ title | uper }}
                |                 ^~~~
              help: did you mean 'upper'?
            """)
}

@Test func anErrorInAnotherTemplateNamesThatOne() {
    let others = ["lib.html": "{% macro half(n) %}\n{{ n // 0 }}{% endmacro %}"]
    #expect(
        failure(of: "{% from 'lib.html' import half %}{{ half(1) }}", beside: others)?.description == """
            lib.html:2:6: error: cannot divide by zero
              2 | {{ n // 0 }}{% endmacro %}
                |      ^~
            """)
}

@Test func ignoringAMissingTemplateDoesNotHideABrokenOne() {
    #expect(
        failure(of: "{% include 'a' ignore missing %}", beside: ["a": "{% include 'b' %}"])?.message
            == "there is no template named 'b'")
}

private let mistakes: [(String, String)] = [
    ("{% inclde 'a' %}", "4: unknown tag 'inclde' / did you mean 'include'?"),
    ("{{ a is defind }}", "9: unknown test 'defind' / did you mean 'defined'?"),
    ("{{ rnage(3) }}", "4: there is no function or macro named 'rnage' / did you mean 'range'?"),
    ("{{ 'a'.uper() }}", "8: a string has no method 'uper' / did you mean 'upper'?"),
    ("{{ a|truncate(lenght=3) }}", "6: 'truncate' has no argument named 'lenght' / did you mean 'length'?"),
    ("{{ a|upper(1) }}", "6: 'upper' takes no arguments, but is given 1"),
    ("{% for a in b %}", "4: this 'for' is never closed / close it with '{% endfor %}'"),
    ("{% if a %}{% endfor %}", "14: unexpected 'endfor' / close the open 'if' first, with '{% endif %}'"),
    ("{{ a }", "1: this tag is never closed / close it with '}}'"),
    ("{# a", "1: this comment is never closed / close it with '#}'"),
    ("{% raw %}", "1: this 'raw' is never closed / close it with '{% endraw %}'"),
    ("{{ 'a }}", "4: this string is never closed"),
    ("{{ a && b }}", "6: unexpected character '&' / write 'and'"),
    ("{{ f(a，b) }}", "7: unexpected character '，' / quotes, commas and spaces in a tag must be ASCII"),
    ("{{ [1 2] }}", "7: expected ',' or ']', found a number"),
    ("{{ 'a' + 1 }}", "8: cannot use '+' on a string and a number / join text with '~'"),
    ("{% for a in 1 %}{% endfor %}", "13: expected a list, found a number"),
    ("{% include a %}", "12: the template's name is missing"),
    ("{% extends 'page.html' %}", "12: templates extend each other in a circle: page.html extends page.html"),
    (
        "{% set a.b = 1 %}",
        "4: cannot set an attribute of an undefined value / make it a namespace first, with '{% set a = namespace() %}'"
    ),
]

@Test(arguments: mistakes)
func aMistakeGetsItsColumnAndAdvice(source: String, expected: String) throws {
    let error = try #require(failure(of: source))
    let column = try #require(error.location).column
    #expect("\(column): \(error.message)\(error.help.map { " / \($0)" } ?? "")" == expected)
}
