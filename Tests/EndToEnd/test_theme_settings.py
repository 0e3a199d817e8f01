"""What the built-in theme's settings put in a page. No browser runs, since these pages name other hosts."""

import json
import re

import html5lib
import pytest
from conftest import REPOSITORY

LANGUAGES = REPOSITORY / "themes/default/languages"
DISQUS = {"comments": {"disqus": {"shortname": "tea"}}}


def build(site, theme, language="en"):
    settings = {"url": "https://example.com", "permalink": ":title/", "language": language, "theme_config": theme}
    site.write("site.yml", json.dumps(settings))
    site.post("tea")
    site.run("build", "--strict")


def find(site, name, path):
    return html5lib.parse(site.public[f"{name}/index.html"].decode(), namespaceHTMLElements=False).find(path)


@pytest.mark.parametrize(
    ("service", "given", "passed_on"),
    [
        ("giscus", {"repo": "a/b", "category": "It's <b>"}, {"category": "It's <b>", "mapping": "pathname"}),
        ("disqus", {"shortname": "tea"}, {"shortname": "tea", "url": "https://example.com/tea/", "path": "tea/"}),
        ("twikoo", {"env_id": "007", "script": "/twikoo.js"}, {"env_id": "007", "script": "/twikoo.js"}),
    ],
)
def test_a_comment_service_gets_its_settings(site, service, given, passed_on):
    build(site, {"comments": {service: given}})
    script = find(site, "tea", ".//section[@id='comments']/script")
    assert script.get("data-service") == service
    assert passed_on.items() <= json.loads(script.get("data-options")).items()


def test_comments_are_off_until_configured_and_may_be_any_snippet(site):
    build(site, {})
    assert find(site, "tea", ".//*[@id='comments']") is None
    build(site, {"comments": {"snippet": "<aside>Write to me</aside>"}})
    assert find(site, "tea", ".//*[@id='comments']/aside").text == "Write to me"


def test_posts_may_refuse_comments_and_pages_may_ask_for_them(site):
    site.post("quiet", header="comments: false")
    site.write("content/about/index.md", "---\ntitle: About\n---\nMe.")
    site.write("content/guests/index.md", "---\ntitle: Guests\ncomments: true\n---\nYou.")
    build(site, DISQUS)
    names = ["tea", "quiet", "about", "guests"]
    assert [name for name in names if find(site, name, ".//*[@id='comments']") is not None] == ["tea", "guests"]


@pytest.mark.parametrize(
    ("language", "label"), [("en", "Comments"), ("zh-CN", "评论"), ("zh-TW", "留言"), ("ja", "コメント")]
)
def test_the_interface_is_whole_in_each_language(site, language, label):
    def keys(name):
        return set(re.findall(r"^(\w+):", (LANGUAGES / f"{name}.yml").read_text(), re.MULTILINE))

    assert keys(language) == keys("en")
    build(site, DISQUS, language)
    assert find(site, "tea", ".//*[@id='comments']").get("aria-label") == label


def test_an_icp_number_links_to_the_ministry(site):
    build(site, {"icp": "京ICP备00000000号"})
    assert find(site, "tea", ".//footer//a[@href='https://beian.miit.gov.cn/']").text == "京ICP备00000000号"


def test_mermaid_loads_only_where_there_is_a_diagram(site):
    site.post("chart", "```mermaid\ngraph LR; a --> b\n```")
    build(site, {"mermaid": "/lib/"})
    assert find(site, "chart", ".//script[@data-library]").get("data-library") == "/lib/mermaid.min.js"
    assert find(site, "tea", ".//script[@data-library]") is None


def test_a_post_names_its_address_description_and_feed(site):
    build(site, {})
    assert find(site, "tea", ".//link[@rel='canonical']").get("href") == "https://example.com/tea/"
    assert find(site, "tea", ".//meta[@name='description']").get("content") == "Words."
    assert find(site, "tea", ".//meta[@property='og:title']").get("content") == "tea"
    assert find(site, "tea", ".//link[@type='application/atom+xml']").get("href").endswith("/atom.xml")
