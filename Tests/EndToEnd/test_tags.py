"""The tags of other themes in a browser, and what `check` says of markup that shows as text."""

from browser import Visit, axe_violations, chromium, picture, serving

SHAPES = """
{% folding green open, Worked answer %}
Forty {% span red, red %} {% emp apples %}, {% wavy pears %}, {% kbd Enter %} and {% hideInline plums,Guess %}.
{% endfolding %}

{% message color:warning "title:Mind the step" %}
    The floor is wet. {% bdage Built,today||green,/ %}
{% endmessage %}

{% timeline The year %}
<!-- timeline March -->
Sowed.
<!-- endtimeline -->
<!-- timeline August -->
Picked.
<!-- endtimeline -->
{% endtimeline %}

{% galleryGroup Harbours 'Boats at rest' / /boat.png %}
{% galleryGroup Hills 'Sheep at rest' / /boat.png %}

{% sitegroup %}
{% site One, url=/, avatar=/boat.png, description=The first of two sites %}
{% cell Two, /, fas fa-home %}
{% endsitegroup %}

{% checkbox checked, Buy **twine** %}
{% radio Buy pegs %}
{% progress 40 green Dug %}
{% p center large, The end %}

{% poem Rain,Anon %}
It falls.
{% endpoem %}

{% audio https://example.org/a.mp3 %}
"""


def test_shapes_are_accessible_and_fit_a_phone(site):
    site.post("shapes", body=SHAPES)
    site.write("content/boat.png", picture(400, 300))
    site.run("build")
    with chromium() as browser, serving(site.root / "public") as address:
        page = Visit(browser, address, width=360).go("shapes/")
        assert axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        hidden = page.locator(".tag-hidden")
        assert "blur" in hidden.evaluate("e => getComputedStyle(e).filter")
        hidden.focus()
        assert hidden.evaluate("e => getComputedStyle(e).filter") == "none"


def test_only_check_warns_of_markup_that_shows_and_still_succeeds(site):
    site.post("slip", body="##标题")
    assert "shows as text" not in site.run("build")
    said = site.run("check")
    assert "warning: this heading shows as text" in said
    assert "help: put a space after the last '#'" in said
