"""The `deploy:` entries of a Hexo site."""

import pytest
from conftest import Site, read_tree
from hosts import openssh, vsftpd
from test_git import bare, git, published, run


@pytest.fixture
def blog(tmp_path):
    made = Site(tmp_path / "blog")
    made.write("source/_posts/a.md", "---\ntitle: A\ndate: 2024-05-17\n---\nWords.\n")
    made.write("public/index.html", "home")
    return made


def configure(blog, entries):
    blog.write("_config.yml", f"title: Test\nurl: https://example.com\ndeploy:\n{entries}")


def test_entries_deploy_in_order(blog, tmp_path):
    one, two, ftp, sftp = bare(tmp_path / "1.git"), bare(tmp_path / "2.git"), tmp_path / "ftp", tmp_path / "sftp"
    ftp.mkdir()
    sftp.mkdir()
    (ftp / "theirs.php").write_text("theirs")
    with vsftpd(ftp) as first, openssh(sftp) as second:
        configure(
            blog,
            f"""\
- type: ftpsync
  host: \u200b127.0.0.1\u200b
  port: {first.target["port"]}
  user: ftp
  pass: {first.password}
  remote: {ftp}
  clear: true
- type: git
  repository:
    a: {one},pages
    b:
      url: {two}
  message: 更新
- type: sftp
  host: 127.0.0.1
  port: {second.target["port"]}
  user: {second.target["user"]}
  privateKey: {second.target["identity_file"]}
  known_hosts: {second.target["known_hosts"]}
  remotePath: {sftp}
""",
        )
        said = run(blog, SSH_AUTH_SOCK="", APUS_PASSWORD="")
    assert read_tree(ftp) == blog.public | {"theirs.php": b"theirs"}
    assert read_tree(sftp) == published(one, "pages") == published(two, "master") == blog.public
    assert git(two, "log", "--format=%s", "master").decode() == "更新\n"
    places = [said.index(f"Deployed to {place}") for place in ["ftp://", one, two, "sftp://"]]
    assert places == sorted(places)
    assert "a password is kept in this file" in said and first.password not in said


@pytest.mark.parametrize(
    "entry, message",
    [
        ("- type: ftpsync\n  host: <host>\n  pass: hunter2\n", "'host' still holds a placeholder"),
        ("- type: heroku\n", "cannot deploy an entry of type 'heroku'"),
    ],
)
def test_an_unfit_entry_stops_all_unless_another_is_named(blog, tmp_path, entry, message):
    repo = bare(tmp_path / "pages.git")
    configure(blog, f"- type: git\n  repo: {repo}\n  branch: live\n{entry}")
    said = run(blog, status=1)
    assert message in said and "hunter2" not in said
    assert git(repo, "for-each-ref") == b""
    run(blog, "deploy", "git", "--no-build")
    assert published(repo, "live") == blog.public


def test_a_new_site_is_told_to_fill_in_its_target(site):
    site.write("deploy/production.yml", "type: sftp\nhost: <host>\nuser: <user>\n")
    said = run(site, "deploy", status=1)
    assert "'host' still holds a placeholder" in said and "'user' still holds a placeholder" in said
