"""Undated posts, where git cannot tell when they were first committed."""

import pytest
from conftest import Site
from test_git import git

UNDATED = "---\ntitle: A\n---\nWords.\n"
# Git's own switch for testing what a checkout by another user does.
ANOTHER_OWNER = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1", "GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}


def commit(site, year):
    git(site.root, "add", ".")
    git(site.root, "commit", "-qm", "Write", "--allow-empty", f"--date={year}-06-07T08:09:10Z")


@pytest.fixture
def blog(site):
    site.write("site.yml", "title: Test\nurl: https://example.com\npermalink: :year/:title/\n")
    git(site.root, "init", "-q")
    return site


def shallow_clone(blog, depth):
    git(blog.root.parent, "clone", "-q", f"--depth={depth}", f"file://{blog.root}", "clone")
    return Site(blog.root.parent / "clone")


@pytest.mark.parametrize(
    "variables, cause, fix",
    [(ANOTHER_OWNER, "dubious ownership", "safe.directory"), ({"PATH": "/nowhere"}, "git", "see that 'git log' works")],
)
def test_a_failing_git_stops_the_build_only_for_an_undated_post(blog, variables, cause, fix):
    blog.write("content/posts/a.md", UNDATED)
    commit(blog, 2015)
    blog.run("build")
    said = blog.run("build", status=1, env=variables)
    assert "git cannot tell its first commit" in said and cause in said and fix in said
    assert "2015/a/index.html" in blog.public
    blog.post("a")
    blog.write("content/posts/2020-01-02-b.md", UNDATED)
    blog.run("build", env=variables)


def test_a_shallow_clone_stops_the_build_until_it_is_deepened(blog):
    blog.write("content/posts/a.md", UNDATED)
    commit(blog, 2015)
    git(blog.root, "mv", "content/posts/a.md", "content/posts/b.md")
    commit(blog, 2016)
    commit(blog, 2017)
    clone = shallow_clone(blog, 2)
    said = clone.run("build", status=1)
    assert "the clone is shallow" in said and "git fetch --unshallow" in said
    git(clone.root, "fetch", "-q", "--unshallow")
    clone.run("build")
    assert "2015/b/index.html" in clone.public


def test_a_shallow_clone_dates_the_posts_that_it_saw_added(blog):
    commit(blog, 2014)
    commit(blog, 2015)
    blog.write("content/posts/a.md", UNDATED)
    commit(blog, 2016)
    clone = shallow_clone(blog, 2)
    clone.run("build")
    assert "2016/a/index.html" in clone.public


def test_a_repository_without_commits_is_no_failure(blog):
    blog.write("content/posts/a.md", UNDATED)
    assert "modification time" in blog.run("build")
