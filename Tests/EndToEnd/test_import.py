"""What holds for every import: the source is only read, and the new site is made wholly or not at all."""

import json

import pytest
from conftest import Site, read_tree


@pytest.fixture
def old(tmp_path):
    made = Site(tmp_path / "old")
    made.write("_config.yml", "title: Old\nurl: https://example.com\nplugins: [jekyll-feed]\n")
    made.write("_posts/2020-05-07-tea.md", "---\ntitle: Tea\n---\nWords.\n")
    return made


def test_the_new_site_is_made_beside_the_old_one_which_stays_as_it_is(old, tmp_path):
    before = read_tree(old.root)
    report = json.loads(old.run("import", ".", "--json"))["imported"]
    assert (report["generator"], report["posts"], report["own_permalinks"]) == ("Jekyll", 1, 0)
    new = Site(tmp_path / "old-apus")
    new.run("build", "--strict")
    assert b"Words." in new.public["2020/05/07/tea.html"]
    assert read_tree(old.root) == before


def test_nothing_is_overwritten_or_written_into_the_source(old, tmp_path):
    mine = Site(tmp_path / "mine")
    mine.write("site.yml", "title: Mine\n")
    assert "nothing is overwritten" in old.run("import", ".", "../mine", status=1)
    assert read_tree(mine.root) == {"site.yml": b"title: Mine\n"}
    assert "inside the old one" in old.run("import", ".", "new", status=1)
    assert not (old.root / "new").exists()


def test_an_error_leaves_nothing_behind(old, tmp_path):
    old.write("export.xml", "<rss><channel><item><title>Cut off")
    assert "export.xml" in old.run("import", "export.xml", "../a/b", status=1)
    assert not (tmp_path / "a").exists()


def test_nothing_outside_the_source_is_read_or_outside_the_site_written(old, tmp_path):
    (tmp_path / "outside.txt").write_text("private words")
    (old.root / "linked.txt").symlink_to(tmp_path / "outside.txt")
    (old.root / "up").symlink_to(tmp_path)
    body = "{% include_relative ../../outside.txt %} {% include ../../outside.txt %}"
    old.write("_posts/2020-05-08-out.md", f"---\npermalink: /../../../escaped.html\nslug: ../../../x\n---\n{body}\n")
    said = old.run("import", ".", "../deep/new")
    assert "linked.txt" in said and "leads outside" in said
    assert not [name for name, text in read_tree(tmp_path / "deep").items() if b"private words" in text]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["deep", "old", "outside.txt"]
    assert [path.name for path in (tmp_path / "deep").iterdir()] == ["new"]
