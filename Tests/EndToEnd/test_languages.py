"""A blog in several languages, with a series, as its readers use it."""

import shutil

import feedparser
import pytest
from browser import Visit, axe_violations, chromium, serving
from playwright.sync_api import expect

SETTINGS = """
title: 茶记
url: https://example.com/blog/
permalink: :title/
taxonomies: [series]
feed: {type: [atom, rss2], terms: true}
languages:
  zh-CN:
  en: {title: Tea notes}
"""


def write_blog(site, more=""):
    site.write("site.yml", SETTINGS + more)
    site.post("boil", "先把水烧开。", "series: 泡茶\ntags: [茶]", "2024-01-01 09:00")
    site.post("boil.en", "First boil the kettle.", "series: Brewing\ntags: [tea]", "2024-01-01 09:00")
    site.post("pour", "Then pour from the kettle.", "series: Brewing\nlang: en", "2024-02-01 09:00")


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def visit(site, browser, tmp_path, request):
    write_blog(site, getattr(request, "param", ""))
    site.run("build", "--strict")
    assert "nothing is broken" in site.run("check")
    shutil.copytree(site.root / "public", tmp_path / "host/blog")
    with serving(tmp_path / "host") as address:
        yield Visit(browser, address.rstrip("/") + "/blog/", width=360)


def test_the_switcher_leads_to_the_translation_or_else_home(visit):
    page = visit.go("boil/")
    page.get_by_role("link", name="English").click()
    expect(page.locator(".prose")).to_have_text("First boil the kettle.")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    visit.go("en/pour/").get_by_role("link", name="中文").click()
    expect(page).to_have_title("茶记")


@pytest.mark.parametrize(
    "visit", [f"  ja:\ntheme_config: {{look: {look}}}" for look in ("column", "sidebar", "cards")], indirect=True
)
def test_three_languages_and_a_series_fit_a_phone(visit):
    page = visit.go("en/pour/")
    expect(page.locator(".series li")).to_have_text(["boil.en", "pour"])
    expect(page.locator(".series [aria-current]")).to_have_text("pour")
    page.locator(".languages summary").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe_violations(page) == []
    page.get_by_role("link", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")


@pytest.mark.parametrize(
    ("folder", "own", "count", "foreign"), [("", "烧开", 1, "kettle"), ("en/", "kettle", 2, "烧开")]
)
def test_search_keeps_to_its_language(visit, folder, own, count, foreign):
    page = visit.go(folder + "search/")
    page.get_by_role("searchbox").fill(own)
    expect(page.locator("#search-results li")).to_have_count(count)
    page.get_by_role("searchbox").fill(foreign)
    expect(page.locator("#search-results li")).to_have_count(0)


def test_feedparser_accepts_every_feed(site):
    write_blog(site)
    site.run("build")
    feeds = {
        name: feedparser.parse(text) for name, text in site.public.items() if name.endswith(("atom.xml", "rss2.xml"))
    }
    assert len(feeds) == 12 and not any(feed.bozo or not feed.entries for feed in feeds.values())
    brewing = feeds["en/series/Brewing/rss2.xml"]
    assert (brewing.feed.title, len(brewing.entries)) == ("Brewing · Tea notes", 2)
