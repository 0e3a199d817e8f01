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


def ssh_entry(kind, host, more):
    key, folder = {"sftp": ("privateKey", "remotePath"), "rsync": ("key", "root")}[kind]
    keys = {name: host.target[name] for name in ["host", "port", "user", "known_hosts"]}
    keys |= {"type": kind, key: host.target["identity_file"], folder: host.root}
    return "".join(f"  {name}: {value}\n" for name, value in keys.items()) + f"  {more}\n"


@pytest.mark.parametrize("kind, setting", [("sftp", "dryrun: true"), ("rsync", "args: -vn")])
def test_an_entry_for_dry_runs_changes_nothing(blog, www, kind, setting):
    with openssh(www) as host:
        configure(blog, ssh_entry(kind, host, setting))
        assert "allows only a dry run" in run(blog, status=1)
        assert "index.html" in run(blog, "deploy", "--no-build", "--dry-run")
    assert not any(www.iterdir())


def test_an_rsync_entry_goes_over_sftp_and_keeps_to_its_limits(blog, www):
    for name in ["a.html", "b.html", "art/c.psd"]:
        blog.write(f"public/{name}", name)
    sent = {name: content for name, content in blog.public.items() if name != "art/c.psd"}
    with openssh(www) as host:
        configure(blog, ssh_entry("rsync", host, "delete: false\n  args: --exclude=*.psd"))
        run(blog)
        assert read_tree(www) == sent
        (blog.root / "public/a.html").unlink()
        assert "forbids deleting, and these files are no longer in the site: a.html" in run(blog, status=1)
    assert read_tree(www) == sent


def test_a_git_entry_leaves_out_hidden_files(blog, tmp_path):
    repo = bare(tmp_path / "pages.git")
    blog.write("public/.env", "private")
    configure(blog, f"  type: git\n  repo: {repo}\n")
    run(blog)
    assert published(repo, "master") == {"index.html": b"home"}
