"""Sites on a disk that ignores letter case, and on one that cannot be written."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from conftest import APUS, Site, make_site, read_tree


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    library = tmp_path_factory.mktemp("caseless") / "caseless.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("caseless.c")], check=True)
    return str(library)


@pytest.fixture
def mac(site, www, stand_in):
    """Runs apus with the site on a disk that ignores case. The host's folder is on an ordinary one."""
    site.write("deploy/production.yml", f"type: folder\nremote: {www}\n")
    return lambda *arguments: site.run(*arguments, env={"LD_PRELOAD": stand_in, "CASELESS": str(site.root)})


def built_on_linux(site, tmp_path):
    shutil.rmtree(tmp_path / "copy", ignore_errors=True)
    shutil.copytree(site.root, tmp_path / "copy", ignore=shutil.ignore_patterns("public", ".apus"))
    Site(tmp_path / "copy").run("build")
    return Site(tmp_path / "copy").public


def test_a_deploy_sends_the_same_files_from_either_kind_of_disk(site, www, mac, tmp_path):
    site.post("a", header="tags: iOS\naliases: [/A/, /Notes/old/]")
    site.post("b", header="tags: iOS\npermalink: notes/b/")
    site.post("c", header="tags: ios\npermalink: NOTES/B/")
    assert "this disk ignores letter case" in mac("deploy")
    assert {"tags/ios/index.html", "A/index.html", "NOTES/B/index.html"} <= read_tree(www).keys()
    assert read_tree(www) == built_on_linux(site, tmp_path)
    assert len({name.lower() for name in site.public}) == len(site.public)
    assert " 0 written, 0 removed" in mac("build")
    assert "up to date" in mac("deploy", "--from", "public")

    # The spellings change places.
    site.post("a", header="tags: ios")
    site.post("b", "New words.", header="tags: iOS\npermalink: notes/b/")
    mac("deploy")
    assert read_tree(www) == built_on_linux(site, tmp_path)
    mac("rollback")
    assert "A/index.html" in read_tree(www)
    mac("clean")
    assert not (site.root / "public").exists() and not (site.root / ".apus/displaced").exists()


def test_a_file_under_a_spare_name_is_ignored_by_its_own(site, www, mac):
    site.post("a", header="aliases: [/A/]")
    site.post("b", header="aliases: [/B/]")
    site.write("deploy/production.yml", f"type: folder\nremote: {www}\nignore: [/A/, '.*']\n")
    mac("deploy")
    assert {"a/index.html", "A/index.html", "B/index.html"} & read_tree(www).keys() == {"a/index.html", "B/index.html"}


@pytest.fixture
def read_only():
    """A site that cannot be written, a folder that can, and a way to run apus as one to whom that applies."""
    with tempfile.TemporaryDirectory() as folder:
        site, scratch = make_site(Path(folder, "site")), Path(folder, "scratch")
        site.post("tea")
        scratch.mkdir()
        shutil.copy(APUS, folder)
        subprocess.run(["chmod", "-R", "a+rX,a-w", folder], check=True)
        scratch.chmod(0o777)

        def run(*arguments, home):
            user = "nobody" if os.geteuid() == 0 else None
            command = [f"{folder}/apus", *arguments]
            return subprocess.run(command, cwd=site.root, env={"HOME": home}, user=user, capture_output=True, text=True)

        yield site, scratch, run


@pytest.mark.parametrize("has_home", [True, False])
def test_a_read_only_site_is_built_elsewhere(read_only, has_home):
    site, scratch, run = read_only
    before = sorted(site.root.rglob("*"))
    home = str(scratch if has_home else site.root / "missing")
    first, second = (run("build", "--out", scratch / "out", home=home) for _ in range(2))
    assert (first.returncode, first.stderr) == (0, "")
    assert " 0 written, 0 removed" in second.stdout
    assert "tea/index.html" in read_tree(scratch / "out")
    assert (scratch / "out/.apus").exists() != has_home
    assert sorted(site.root.rglob("*")) == before


def test_a_read_only_output_is_named_as_the_cause(read_only):
    _, scratch, run = read_only
    result = run("build", home=str(scratch))
    assert result.returncode == 1
    assert "public: error: the output folder is read-only" in result.stderr and "--out" in result.stderr
