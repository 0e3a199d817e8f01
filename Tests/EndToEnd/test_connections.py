"""Related posts and backlinks in the built-in theme's three looks."""

import pytest
from browser import LONG_WORD, Visit, axe_violations, chromium, picture, serving
from playwright.sync_api import expect


@pytest.mark.parametrize("look", ["column", "sidebar", "cards"])
def test_both_lists_are_shown_and_accessible(site, look):
    settings = f"theme_config: {{look: {look}, related_posts: true, backlinks: true}}"
    site.write("site.yml", f"title: Test\nurl: https://example.com\npermalink: :title/\n{settings}\n")
    site.write("content/cover.png", picture(300, 200))
    site.post("green", header="tags: [tea]")
    site.post("black", "[Green](green.md)", "tags: [tea]\ncover: /cover.png")
    site.post(LONG_WORD, header="tags: [tea]")
    site.post("alone")
    site.run("build")
    assert b"connections" not in site.public["alone/index.html"]
    with chromium() as browser, serving(site.root / "public") as address:
        visit = Visit(browser, address, width=360)
        page = visit.go("green/")
        related = page.get_by_role("navigation", name="Related posts")
        expect(related.get_by_role("link")).to_have_count(2)
        expect(related.locator("img")).to_have_count(1 if look == "cards" else 0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert axe_violations(page) == []
        page.get_by_role("navigation", name="Linked from").get_by_role("link").click()
        expect(page).to_have_url(address + "black/")
        assert visit.failed == []
