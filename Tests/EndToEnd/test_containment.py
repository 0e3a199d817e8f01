"""Nothing from outside the site, and nothing private, reaches the output; nothing is written outside it."""

import json
import os
import re
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from conftest import read_tree
from hosts import Host, openssh, vsftpd
from test_deploy import aim, deploy
from test_git import bare, published
from test_serve import Preview
from test_valid_output import parse

SECRET = "swordfish"
SETTINGS = "title: Test\nurl: https://example.com\npermalink: :title/\n"
DRAFT = f"---\ndate: 2024-01-01\n---\n{SECRET}"


def assert_nothing_leaks(site, *asked):
    """Builds, and asks the preview for the same files and for `asked`. Gives what the build said."""
    said = site.run("build")
    assert [name for name, content in site.public.items() if SECRET.encode() in content] == []
    with site.start("serve", "--port", "0") as process:
        try:
            preview = Preview(process)
            for name in site.public:
                assert SECRET not in preview.get("/" + quote(name)).text
            for name in asked:
                preview.get("/" + name, 404)
        finally:
            process.kill()
    return said


def link(site, name, target):
    (site.root / name).parent.mkdir(parents=True, exist_ok=True)
    (site.root / name).symlink_to(target)


@pytest.mark.parametrize(
    "name",
    [
        "content/a.txt", "content/posts/a.md", "content/posts/tea/a.png", "content/_data/a.yml", "redirects.yml",
        "content/downloads/code/a.c", "themes/default/static/a.css", "themes/default/templates/404.html",
    ],
)  # fmt: skip
def test_a_link_to_a_file_outside_is_skipped(site, name):
    site.post("tea", "{% include_code a.c %} ![](a.png) [a](/a.txt)")
    link(site, name, site.write("../outside.md", f"---\n/{SECRET}/: /\n"))
    assert f"{name}: warning: skipped: this link leads outside" in assert_nothing_leaks(site, "a.txt")


@pytest.mark.parametrize("name", ["content/a", "content/posts/a", "themes/default/static", "themes/default/templates"])
def test_a_link_to_a_folder_outside_is_skipped(site, name):
    link(site, name, site.write("../outside/404.html", DRAFT).parent)
    assert f"{name}: warning: skipped" in assert_nothing_leaks(site, "a/404.html")


@pytest.mark.parametrize(
    "target", ["site.yml", "deploy", "deploy/production.yml", ".env", "content/drafts", "content/drafts/a.md", "."]
)
def test_a_link_to_something_private_is_skipped(site, target):
    site.write("site.yml", f"{SETTINGS}# {SECRET}")
    for name in ["deploy/production.yml", ".env", "content/drafts/a.md"]:
        site.write(name, DRAFT)
    link(site, "content/shared", site.root / target)
    assert "content/shared: warning: skipped" in assert_nothing_leaks(site, "shared", "shared/site.yml")


@pytest.mark.parametrize("name", ["content", "content/posts", "themes/default"])
def test_the_content_posts_and_theme_folders_may_be_links(site, tmp_path, name):
    site.post("tea", "Green.")
    site.write("themes/default/static/mine.css", "p {}")
    (site.root / name).rename(tmp_path / "elsewhere")
    link(site, name, tmp_path / "elsewhere")
    site.run("build", "--strict")
    assert b"Green." in site.public["tea/index.html"] and site.public["mine.css"] == b"p {}"


@pytest.mark.parametrize(("source", "inner"), [(".", ""), ("..", "site/")])
def test_a_source_folder_that_holds_the_site_publishes_nothing_private(site, source, inner):
    site.write("site.yml", f"{SETTINGS}source_dir: {source}\ninclude: ['**', '**/.*']\npublic_dir: public\n# {SECRET}")
    site.write(f"{source}/posts/tea.md", "---\ndate: 2024-01-01\n---\nGreen.")
    private = ["deploy/production.yml", ".env", ".env.local", ".apus/history/a", ".git/config", "_config.next.yml"]
    for name in [*private, f"{source}/drafts/a.md"]:
        site.write(name, DRAFT)
    if source == "..":
        assert "lies among the site's sources" in site.run("build", status=1)
        assert not re.search(r"site\.yml|deploy|\.env|drafts|_config|\.git|\.apus", site.run("list", "routes"))
    else:
        assert_nothing_leaks(site, *(inner + name for name in ["site.yml", *private]))
        assert "tea/index.html" in site.public


def test_a_draft_stays_out_whatever_refers_to_it(site):
    site.write("content/drafts/plan.md", DRAFT)
    site.write("content/drafts/plan/a.txt", SECRET)
    site.write("content/.env", SECRET)
    site.post("held", SECRET, header="published: false")
    site.post(
        "tea",
        "[a](../drafts/plan.md) ![b](../drafts/plan/a.txt) ![c](../.env) ![d](held.md) ![e](../../site.yml)\n"
        "{% post_link plan %} {% include_code ../../drafts/plan.md %} {% asset_link ../drafts/plan/a.txt %}",
        header="cover: ../drafts/plan/a.txt",
    )
    assert_nothing_leaks(site, "plan/", "drafts/plan.md", "drafts/plan/a.txt", "held/", "posts/held.md")


UP = ["../" * 3 + "escaped", "/../../escaped/", "%2e%2e/%2e%2e/escaped/", "..\\..\\escaped", "a/../../../escaped.html"]


@pytest.mark.parametrize("path", UP)
@pytest.mark.parametrize(
    "place",
    [
        "permalink: {}", "aliases: [{}]", "tags: [{}]", "categories: [{}]", "slug: {}", "abbrlink: {}", "layout: {}",
        "site permalink: {}", "site tag_dir: {}", "site tag_map: {{a: {}}}", "site feed: {{path: {}}}",
        "site alias: {{{}: /}}", "site pagination_dir: {}", "site theme: {}",
    ],
)  # fmt: skip
def test_no_address_writes_outside_the_output(site, tmp_path, place, path):
    line = place.format(f"'{path}'")
    settings = line.removeprefix("site ") if line.startswith("site ") else ""
    pattern = "" if settings.startswith("permalink") else "permalink: :category/:title/:abbrlink/"
    site.write("site.yml", f"per_page: 1\n{pattern}\n{settings}\n")
    site.post("tea", header="tags: [a]" if settings else line)
    site.post("coffee")
    before = read_tree(tmp_path)
    with site.start("build", "--keep-going") as process:
        said = process.communicate(timeout=60)[0]
    assert process.returncode in (0, 1), said
    written = read_tree(tmp_path).keys() - before.keys()
    assert [name for name in written if not name.startswith(("site/public/", "site/.apus/"))] == []
    assert not list(tmp_path.parent.glob("escaped*")) and not list(site.root.glob(".apus/escaped*"))


@pytest.mark.parametrize("name", ["../../../site.yml", "../../../../outside.html", "OUTSIDE"])
def test_no_template_is_read_from_outside_the_theme(site, name):
    outside = site.write("../outside.html", SECRET)
    site.write("themes/default/templates/404.html", f"{{% include '{name.replace('OUTSIDE', str(outside))}' %}}")
    assert "there is no template named" in site.run("build", status=1)


def test_a_link_in_the_output_is_replaced_and_not_written_through(site, tmp_path):
    site.post("tea")
    outside = site.write("../outside/index.html", "mine")
    link(site, "public/tea", outside.parent)
    link(site, "public/index.html", outside)
    site.run("build")
    assert read_tree(outside.parent) == {"index.html": b"mine"} and b"Words." in site.public["tea/index.html"]


ODD = ["<script>alert(1)</script>", 'a"b\'c onload="x', "]]> &amp; <!--", "one\ntwo", "-rf --help", "$(id) `id` %0A;*"]


def write_odd_posts(site, texts):
    site.write("site.yml", f"{SETTINGS}feed: {{type: [atom, rss2], path: [atom.xml, rss.xml]}}\nhtaccess: true")
    for number, text in enumerate(texts):
        quoted = json.dumps(text)
        header = f"title: {quoted}\ntags: [{quoted}]\ncategories: [{quoted}]\ndescription: {quoted}\nauthor: {quoted}"
        name = text.replace("/", "")
        site.write(f"content/posts/{name}.md", f"---\ndate: 2024-01-0{number + 1}\n{header}\n---\nWords.")
        site.write(f"content/{name}.txt", "text")


def test_odd_titles_tags_and_names_stay_text(site):
    def markup(public):
        trees = [parse(page) for name, page in public.items() if name.endswith(".html")]
        assert [errors for _, errors in trees if errors] == []
        elements = [element for tree, _ in trees for element in tree.iter()]
        scripts = {element.text for element in elements if element.tag == "script" and not element.get("type")}
        return {(element.tag, name) for element in elements for name in ["", *element.attrib]}, scripts

    write_odd_posts(site, [f"plain {number}" for number in range(len(ODD))])
    site.run("build")
    plain = markup(site.public)
    for path in site.root.glob("content/**/plain*"):
        path.unlink()
    write_odd_posts(site, ODD)
    site.run("build")
    public = site.public
    assert markup(public) == plain

    def words(texts):
        return sorted(text.split() for text in texts)

    atom, rss = (ElementTree.fromstring(public[name]) for name in ["atom.xml", "rss.xml"])
    assert words(entry.findtext("{*}title") for entry in atom.iterfind("{*}entry")) == words(ODD)
    assert words(item.findtext("title") for item in rss.iter("item")) == words(ODD)
    assert words(post[1] for post in json.loads(public["search/index.json"])["posts"]) == words(ODD)
    assert len(ElementTree.fromstring(public["sitemap.xml"])) > len(ODD)
    site.run("check")


@pytest.mark.parametrize("kind", ["ftp", "sftp", "git"])
def test_odd_names_reach_the_host_as_they_are(site, www, tmp_path, kind):
    write_odd_posts(site, ODD)
    site.run("build")
    if kind == "git":
        repo = bare(tmp_path / "-repo; $(id).git")
        site.write("deploy/production.yml", f"type: git\nrepo: {json.dumps(str(repo))}\nmessage: --amend $(id)")
        site.run("deploy", "--no-build")
        assert published(repo) == site.public
        return
    with {"ftp": vsftpd, "sftp": openssh}[kind](www) as host:
        aim(site, host, files={})
        if kind == "ftp":
            assert "FTP cannot carry a control character" in deploy(site, host, status=1) and not os.listdir(www)
            aim(site, host, files={}, ignore=["one*"])
        deploy(site, host)
    assert read_tree(www) == {name: data for name, data in site.public.items() if kind != "ftp" or "one" not in name}


def test_a_user_or_host_is_never_an_option_of_ssh(site, www):
    with openssh(www) as host:
        for key in ["user", "host"]:
            aim(site, Host(www, host.target | {key: "-oProxyCommand=touch ran"}))
            deploy(site, host, status=1)
    assert not (site.root / "ran").exists()
