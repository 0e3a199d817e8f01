"""The manual's links and examples. test_guides.py runs its commands."""

import re
from pathlib import Path

import pytest
from conftest import REPOSITORY
from test_images import picture

READMES = sorted(REPOSITORY.glob("README*.md"))
PAGES = [*READMES, *sorted((REPOSITORY / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page: Path):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("readme", READMES, ids=lambda page: page.name)
def test_the_readme_lists_every_page_in_some_language(readme):
    listed = {name.removesuffix(".zh-CN") for name in re.findall(r"docs/([\w.-]+)\.md", readme.read_text())}
    assert listed == {page.stem.removesuffix(".zh-CN") for page in PAGES if page not in READMES}


@pytest.mark.parametrize("page", [page for page in PAGES if page.stem.endswith(".zh-CN")], ids=lambda page: page.name)
def test_a_translation_has_the_sections_of_its_original(page):
    original = page.with_name(page.name.replace(".zh-CN", ""))
    ours, theirs = (re.findall(r"(?m)^(#+ |```\w+)", each.read_text()) for each in (page, original))
    assert ours == theirs


@pytest.mark.parametrize("page", ["images", "markdown", "settings", "tags", "themes", "writing"])
def test_the_first_example_of_a_page_builds_without_a_warning(site, page):
    kind, example = re.search(
        r"(?s)```(markdown|yaml)\n(.*?)```", (REPOSITORY / f"docs/{page}.md").read_text()
    ).groups()
    for name in ["cup.jpg", "images/me.jpg"]:
        site.write(f"content/{name}", picture("JPEG"))
    if example.startswith("# site.yml"):
        site.write("site.yml", example if "url:" in example else example + "url: https://example.com\n")
    if example.startswith("---"):
        site.write("content/posts/tea.md", example)
    else:
        site.post("tea", example if kind == "markdown" else "Words.")
    site.run("build", "--strict")
    assert "warning" not in site.run("check")
