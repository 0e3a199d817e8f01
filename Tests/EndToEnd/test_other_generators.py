"""A folder of Jekyll's or Hugo's is refused, and stays as it was."""

import pytest
from conftest import Site

FOLDERS = {
    "jekyll": ("Jekyll", {"_config.yml": "title: Tea\n", "_posts/2020-01-02-tea.md": "Tea."}),
    "jekyll with no post": ("Jekyll", {"_config.yml": "theme: minima\n", "index.md": "Tea."}),
    "octopress": (
        "Jekyll",
        {"_config.yml": "source: source\n", "source/_layouts/a.html": "", "source/_posts/a.md": ""},
    ),
    "hugo": ("Hugo", {"hugo.toml": 'title = "Tea"\n', "content/posts/tea.md": "Tea."}),
    "older hugo": ("Hugo", {"config.yaml": "baseURL: https://example.com/\n", "content/posts/tea.md": "Tea."}),
}


@pytest.mark.parametrize("command", ["build", "check", "init", "new Tea"])
@pytest.mark.parametrize("kind", FOLDERS)
def test_another_generators_site_is_refused_untouched(tmp_path, kind, command):
    generator, files = FOLDERS[kind]
    site = Site(tmp_path)
    for name, text in (files | {"public/css/site.css": "p {}"}).items():
        site.write(name, text)
    before = sorted(tmp_path.rglob("*"))
    assert f"this is a {generator} site" in site.run(*command.split(), status=1)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_hexo_site_with_files_left_from_jekyll_builds(tmp_path):
    site = Site(tmp_path)
    site.write("_config.yml", "title: Tea\npermalink: :title/\n")
    site.write("_posts/2015-01-02-old.md", "Old.")
    site.write("source/_posts/tea.md", "---\ndate: 2020-01-02\n---\nTea.")
    site.run("build")
    assert "tea/index.html" in site.public
