import Testing

@Test func onlyAPairOfRawMarkersVanishesInACodeElement() {
    #expect(html("a <code>{% raw %}{{ b }}{% endraw %}</code>") == "<p>a <code>{{ b }}</code></p>")
    #expect(html("a <code>{% raw %}</code>") == "<p>a <code>{% raw %}</code></p>")
}
