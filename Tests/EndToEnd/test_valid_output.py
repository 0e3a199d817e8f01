"""What the themes write, judged by parsers that are not ours."""

import gzip
import shutil
from urllib.parse import unquote, urlsplit

import feedparser
import html5lib
import pytest
from browser import write_many_posts, write_showcase
from conftest import REPOSITORY


def parse(page):
    parser = html5lib.HTMLParser(namespaceHTMLElements=False)
    return parser.parse(page.decode()), parser.errors


def assert_valid(public):
    pages = {name: parse(page) for name, page in public.items() if name.endswith(".html")}
    assert {"index.html", "404.html", "search/index.html"} <= pages.keys()
    assert {name: errors for name, (_, errors) in pages.items() if errors} == {}
    for name, (tree, _) in pages.items():
        ids = [element.get("id") for element in tree.iterfind(".//*[@id]")]
        assert len(ids) == len(set(ids)), name


@pytest.mark.parametrize("settings", ["", "language: zh-CN", "theme: plain"])
def test_every_page_is_html5(site, settings):
    write_showcase(site, settings)
    shutil.copytree(REPOSITORY / "themes/plain", site.root / "themes/plain")
    site.run("build")
    assert_valid(site.public)


def test_a_site_without_posts_is_html5(site):
    site.run("build")
    assert_valid(site.public)


@pytest.mark.parametrize(("path", "version"), [("atom.xml", "atom10"), ("rss.xml", "rss20")])
def test_feedparser_accepts_the_feeds(site, path, version):
    write_showcase(site)
    site.run("build")
    feed = feedparser.parse(site.public[path])
    assert (feed.bozo, feed.version, len(feed.entries)) == (False, version, 7)
    newest = feed.entries[0]
    assert (newest.title, newest.link) == ("tour", "https://example.com/tour/")
    assert newest.published_parsed[:3] == (2024, 5, 20)
    assert 'src="https://example.com/pictures/2.png"' in newest.content[0].value


@pytest.mark.parametrize("post", ["tour", "gallery"])
def test_styles_and_scripts_of_a_post_are_under_20_kb_gzipped(site, post):
    write_showcase(site)
    site.run("build")
    public = site.public
    tree, _ = parse(public[f"{post}/index.html"])
    links = [link.get("href") for link in tree.iterfind(".//link[@rel='stylesheet']")]
    links += [script.get("src") for script in tree.iterfind(".//script[@src]")]
    assert {urlsplit(link).path.rpartition(".")[2] for link in links} == {"css", "js"}
    parts = [public[unquote(urlsplit(link).path)[1:]] for link in links]
    parts.append("".join(element.text or "" for tag in ["style", "script"] for element in tree.iter(tag)).encode())
    assert sum(len(gzip.compress(part, 6)) for part in parts) < 20_000


@pytest.mark.parametrize("paragraph", ["An opening about tea.", "A paragraph with word30x in it."])
def test_editing_a_paragraph_of_an_old_post_changes_at_most_10_files(site, paragraph):
    write_many_posts(site, 140)
    site.run("build")
    before = site.public
    post = site.root / "content/posts/entry-30.md"
    post.write_text(post.read_text().replace(paragraph, "Rewritten at much greater length. " * 100))
    site.run("build")
    after = site.public
    changed = sorted(name for name in before.keys() | after.keys() if before.get(name) != after.get(name))
    assert "entry-30/index.html" in changed
    assert len(changed) <= 10, changed
    assert 1 <= sum(name.startswith("search/") for name in changed) <= 2, changed
