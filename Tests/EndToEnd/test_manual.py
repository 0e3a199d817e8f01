import os
import re
import signal
import subprocess
import textwrap
import urllib.request
from pathlib import Path

import pytest
from conftest import APUS, REPOSITORY, read_tree
from hosts import openssh

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]


def with_apus_on_path(folder):
    (folder / "bin").mkdir()
    (folder / "bin/apus").symlink_to(APUS)
    return os.environ | {"PATH": f"{folder}/bin:{os.environ['PATH']}"}


@pytest.mark.parametrize("page", ["getting-started.md", "getting-started.zh-CN.md"])
def test_the_getting_started_commands_work_as_written(page, tmp_path):
    text = (REPOSITORY / "docs" / page).read_text()
    environment = with_apus_on_path(tmp_path)
    first, preview, *rest = re.findall(r"(?s)```sh\n(.*?)```", text)
    subprocess.run(["sh", "-ec", first], cwd=tmp_path, env=environment, check=True)
    site = tmp_path / "blog"
    with subprocess.Popen(preview.split(), cwd=site, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"<(http://127.*?)>", text)[1]
            assert any(address in line for line in server.stdout)
            assert re.search("Green tea|绿茶", urllib.request.urlopen(address, timeout=20).read().decode())
        finally:
            server.send_signal(signal.SIGINT)
    subprocess.run(["sh", "-ec", "".join(rest)], cwd=site, env=environment, check=True)
    deployed = read_tree(tmp_path / "trial")
    assert deployed == read_tree(site / "public")
    assert any(re.search("<strong>(two|两)</strong>".encode(), content) for content in deployed.values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page: Path):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert all(f"docs/{page.name}" in PAGES[0].read_text() for page in PAGES[1:])


def test_the_deploy_step_of_the_ci_example_works_as_written(site, www, tmp_path):
    text = (REPOSITORY / "docs/installing.md").read_text()
    target = re.search(r"(?s)```yaml\n# deploy/production.yml\n(.*?)```", text)[1]
    step = textwrap.dedent(re.search(r"(?s)name: Deploy\n +env:.*?run: \|\n(.*?)```", text)[1])
    site.post("tea")
    with openssh(www, "password") as host:
        local = {key: host.target[key] for key in ["host", "port", "user"]} | {"remote": www}
        kept = [line for line in target.splitlines() if line.split(":")[0] not in local]
        site.write("deploy/production.yml", "\n".join(kept + [f"{key}: {value}" for key, value in local.items()]))
        site.write("deploy/known_hosts", Path(host.target["known_hosts"]).read_text())
        environment = with_apus_on_path(tmp_path) | {"APUS_PASSWORD": host.password}
        subprocess.run(["sh", "-ec", step], cwd=site.root, env=environment, stdin=subprocess.DEVNULL, check=True)
    assert "tea/index.html" in read_tree(www)
