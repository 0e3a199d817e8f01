import Support
import Templates
import Testing

@Test func aCachedBodyRunsOnceForEachKey() throws {
    let templates = environment(["a": "{% cache key, 1 %}{{ n }}{% endcache %}{% cache %}{{ n }}{% endcache %}{{ n }} "]
    )
    var output = TextBuffer()
    for (number, key) in ["x", "y", "x"].enumerated() {
        try templates.render("a", variables: [("key", .string(key)), ("n", .int(number))], into: &output)
    }
    #expect(output.string == "000 101 002 ")
}

@Test func aCachedBodyCannotLeaveItsLoopOrGoUnclosed() {
    #expect(failure(of: "{% for a in [1] %}{% cache %}{% break %}{% endcache %}{% endfor %}") != nil)
    #expect(failure(of: "{% cache %}")?.message == "this 'cache' is never closed")
}
