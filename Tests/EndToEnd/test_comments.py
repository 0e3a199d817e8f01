"""Comment services and analytics. A stand-in on loopback takes each service's place, and reports what it was given."""

import hashlib
import json
import re

import pytest
from browser import Visit, chromium, serving
from test_serve import Preview

REPORT = "(given) => { window.given = given; return { setDarkMode() {}, render() {} }; }"
STAND_IN = f"""
const report = {REPORT};
window.twikoo = window.Waline = window.Artalk = {{ init: report }};
window.Valine = window.Gitalk = function (given) {{ return report(given); }};
const own = document.currentScript;
if (window.disqus_config) {{ const config = {{ page: {{}} }}; disqus_config.call(config); report(config.page); }}
else if (window.livereOptions) report({{ ...livereOptions, ...document.getElementById("lv-container").dataset }});
else if (own.attributes.length > 1) report(Object.fromEntries([...own.attributes].map((a) => [a.name, a.value])));
"""
POST, PAGE = "/blog/%E8%8C%B6/", "/blog/guests/"
GITALK = {"repo": "threads", "owner": "me", "client_id": "id", "client_secret": "public"}


def md5(text):
    return hashlib.md5(text.encode()).hexdigest()


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def write(site, theme):
    settings = {"title": "T", "url": "https://example.com/blog/", "permalink": ":title/", "theme_config": theme}
    site.write("site.yml", json.dumps(settings))
    site.post("茶")
    site.write("content/guests/index.md", "---\ntitle: Guests\n---\nWrite.")


@pytest.fixture
def given_to(site, browser):
    """Builds the site, opens each path, and gives what the stand-in got there."""

    def run(*paths):
        site.write("content/stand-in.js", STAND_IN)
        site.run("build", "--strict", "--out", str(site.root.parent / "host/blog"))
        with serving(site.root.parent / "host") as address:
            visit = Visit(browser, address[:-1])
            found = [visit.go(path).wait_for_function("window.given").json_value() for path in paths]
            visit.context.close()
        assert (visit.errors, visit.failed, visit.outside) == ([], [], [])
        return found

    return run


@pytest.mark.parametrize(
    ("service", "options", "on_post", "on_page"),
    [
        (
            "disqus",
            {"shortname": "a"},
            {"identifier": "茶/", "url": "https://example.com" + POST},
            {"identifier": "guests/"},
        ),
        (
            "disqus",
            {"shortname": "a", "key": "hexo_path"},
            {"identifier": "茶/"},
            {"identifier": "guests/index.html", "url": f"https://example.com{PAGE}index.html"},
        ),
        ("disqus", {"shortname": "a", "key": "hexo_link"}, {"identifier": POST}, {"identifier": PAGE + "index.html"}),
        ("twikoo", {"env_id": "e"}, {"path": POST, "envId": "e"}, {"path": PAGE}),
        ("waline", {"server": "https://c.example.com"}, {"path": POST, "serverURL": "https://c.example.com"}, {}),
        ("waline", {"server": "s", "key": "link"}, {"path": POST}, {"path": PAGE}),
        ("valine", {"app_id": "i", "app_key": "k"}, {"path": POST, "appId": "i", "appKey": "k"}, {"path": PAGE}),
        ("artalk", {"server": "s", "site": "Tea"}, {"pageKey": POST, "site": "Tea"}, {"pageKey": PAGE}),
        (
            "gitalk",
            GITALK | {"key": "hexo_path"},
            {"id": md5("茶/"), "admin": ["me"]},
            {"id": md5("guests/index.html")},
        ),
        ("gitalk", GITALK | {"key": "hexo_link"}, {"id": md5(POST)}, {"id": md5(PAGE + "index.html")}),
        ("livere", {"uid": "u", "key": "path"}, {"refer": "茶/", "uid": "u"}, {"refer": "guests/"}),
        ("utterances", {"repo": "a/b", "issue_term": "og:title"}, {"repo": "a/b", "issue-term": "og:title"}, {}),
        ("giscus", {"repo": "a/b", "repo_id": "R"}, {"data-repo-id": "R", "data-mapping": "pathname"}, {}),
    ],
)
def test_a_service_gets_the_key_of_the_thread(site, given_to, service, options, on_post, on_page):
    local = {"script": "/stand-in.js", "style": "/theme/gallery.css"}
    write(site, {"comments": {"pages": True, service: options | local}})
    post, page = given_to(POST, PAGE)
    assert on_post.items() <= post.items()
    assert on_page.items() <= page.items()


@pytest.mark.parametrize(
    ("service", "options", "header", "name"),
    [
        ("disqus", {"shortname": "a"}, "disqusId: '007'", "identifier"),
        ("twikoo", {"env_id": "e"}, "thread: '007'", "path"),
        ("giscus", {"repo": "a/b"}, "thread: '007'", "data-term"),
    ],
)
def test_front_matter_names_the_thread_of_a_moved_post(site, given_to, service, options, header, name):
    write(site, {"comments": {service: options | {"script": "/stand-in.js"}}})
    site.post("茶", header=header)
    assert given_to(POST)[0][name] == "007"


def test_a_snippet_names_the_page_and_its_title_stays_text(site, given_to):
    title = 'It\'s </script><b> "tea" `${x}` \\'
    snippet = (
        '<p id="own" data-title=\'{{ page.title }}\'></p><script>window.given = [own.dataset.title, "{{page.title}}",'
        " `{{ page.title }}`, '{{ page.url }}', '{{ page.path }}', '{{ other }}']</script>"
    )
    write(site, {"comments": {"snippet": snippet}})
    site.write("content/posts/茶.md", f"---\ntitle: {json.dumps(title)}\ndate: 2024-05-17\n---\n")
    assert given_to(POST) == [[title] * 3 + ["https://example.com" + POST, "茶/", "{{ other }}"]]


def test_a_half_filled_service_is_named(site):
    write(site, {"comments": {"valine": {"app_id": "i"}}})
    assert "comments are off, because valine has no 'app_key'" in site.run("build")
    assert b'id="comments"' not in site.public["茶/index.html"]


def test_analytics_are_in_a_build_and_never_in_the_preview(site):
    ids = {"google": "G-1", "baidu": "b2", "cloudflare": "c3", "umami": {"id": "u4"}, "busuanzi": True}
    write(site, {"analytics": ids})
    site.run("build", "--strict")
    marks = r"gtag/js\?id=G-1|hm\.js\?b2|\"token\": ?\"c3\"|data-website-id=\"u4\"|busuanzi\.pure"
    assert len(set(re.findall(marks, site.public["茶/index.html"].decode()))) == 5
    with site.start("serve", "--port", "0") as process:
        preview = Preview(process)
        page = preview.get(POST).text
        preview.stop()
    assert "Words." in page
    assert not re.search(marks + "|busuanzi", page)
