"""The package, the tarball and `make install`, with the man page and the completions in the shells that read them."""

import os
import re
import runpy
import subprocess

import pytest
from conftest import APUS, REPOSITORY
from test_commands import COMMANDS


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, timeout=300, **options).stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run(REPOSITORY / "Scripts/package.sh", APUS, folder)
    run("dpkg", "-x", next(folder.glob("*.deb")), folder / "deb")
    run("tar", "-C", folder, "-xf", next(folder.glob("*.tar.gz")))
    return folder


@pytest.fixture
def share(packages):
    return packages / "deb/usr/share"


@pytest.mark.parametrize("prefix", ["deb/usr", "apus-*/"])
def test_what_is_packaged_works_without_swift(packages, prefix):
    folder = next(packages.glob(prefix)) / "bin"
    assert "swift" not in run("ldd", folder / "apus").lower()
    said = run(REPOSITORY / "Scripts/try-installed.sh", env={"PATH": f"{folder}:/usr/bin:/bin"})
    assert f"apus at {folder}/apus works" in said


def test_the_program_needs_only_the_usual_libraries(packages):
    needed = re.findall(r"NEEDED +(lib[a-z+_]+)", run("objdump", "-p", packages / "deb/usr/bin/apus"))
    assert sorted(needed) == ["libc", "libcurl", "libgcc_s", "libm", "libstdc++"]
    assert "CURL_OPENSSL" not in run("objdump", "-p", packages / "deb/usr/bin/apus")
    depends = run("dpkg-deb", "--field", next(packages.glob("*.deb")), "Depends")
    assert sorted(re.findall(r"lib[\w+-]+", depends)) == ["libc6", "libcurl4", "libgcc-s1", "libstdc++6"]


def test_all_that_is_installed_is_under_35_mb(packages):
    assert sum(path.stat().st_size for path in (packages / "deb").rglob("*") if path.is_file()) < 35_000_000


@pytest.mark.parametrize("prefix", ["deb/usr", "apus-*/"])
def test_every_library_that_is_linked_in_has_its_licence(packages, prefix):
    bundled = runpy.run_path(REPOSITORY / "Scripts/portable_linker.py")["BUNDLED"]
    shipped = {path.name for path in (next(packages.glob(prefix)) / "share/doc/apus/licences").iterdir()}
    for name in {*bundled, *(need for needs in bundled.values() for need in needs)}:
        archive = os.path.realpath(run("cc", f"-print-file-name=lib{name}.a").strip())
        assert run("dpkg-query", "--search", archive).split(":")[0].removesuffix("-dev") in shipped


def test_on_a_mac_make_installs_the_missing_formulae(tmp_path):
    programs = {"uname": "echo Darwin", "brew": f'echo "$@" >>{tmp_path}/calls; [ "$1" != list ] || echo libyaml'}
    for name, text in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "emoji").touch()
    environment = {"PATH": f"{tmp_path}:/usr/bin:/bin", "APUS_EMOJI_DATA": str(tmp_path / "emoji")}
    run("make", "-C", REPOSITORY, "build-packages", env=environment)
    verb, *installed = (tmp_path / "calls").read_text().splitlines()[-1].split()
    named = set(re.findall(r'brew: "(.*?)"', (REPOSITORY / "Package.swift").read_text()))
    assert verb == "install" and named - set(installed) == {"libyaml"}
    assert "swift build -c release" in run("make", "-nC", REPOSITORY, "run", env=environment)


def test_uninstall_removes_what_install_put(tmp_path):
    prefix = tmp_path / "my prefix"
    run(REPOSITORY / "Scripts/install.sh", APUS, prefix)
    assert run(prefix / "bin/apus", "--version").startswith("apus ") and (prefix / "share/man/man1/apus.1").exists()
    run("make", "-C", REPOSITORY, "uninstall", f"PREFIX={prefix}")
    assert [path for path in prefix.rglob("*") if path.is_file()] == []


def test_the_man_page_has_every_command_and_option(site, share):
    source = run("zcat", share / "man/man1/apus.1.gz")
    shown = subprocess.run(["groff", "-man", "-Tascii", "-P-cbou", "-ww"], input=source, text=True, capture_output=True)
    assert (shown.returncode, shown.stderr) == (0, "")
    for command in COMMANDS:
        assert f"apus {command}" in shown.stdout
        assert all(option in shown.stdout for option in re.findall(r"--[a-z-]+", site.run(command, "--help")))


BASH = """source "$1/bash-completion/completions/apus"; COMP_WORDS=($2); [[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _apus apus "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
FISH = "source $argv[1]/fish/vendor_completions.d/apus.fish; complete -C $argv[2] | cut -f 1"
# zsh completes only in its line editor, so one is started on a terminal, and Enter prints the line.
ZSH = """zmodload zsh/zpty; zpty z zsh -f -i
zpty -w z "fpath=($1/zsh/vendor-completions \\$fpath); autoload compinit; compinit -u -D; apus() { echo GOT\\:\\$*; }"
zpty -w z "$2"$'\\t'; zpty -r z line '*GOT:*'$'\\n'; echo ${${line##*GOT:}%%$'\\r'*} | awk '{ print $NF }'"""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("apus bui", "build"),
        ("apus g --kee", "--keep-going"),
        ("apus deploy pro", "production"),
        ("apus list ta", "tags"),
    ],
)
@pytest.mark.parametrize(
    "shell", [["bash", "-c", BASH, "bash"], ["fish", "-N", "-c", FISH], ["zsh", "-fc", ZSH, "zsh"]], ids=lambda s: s[0]
)
def test_shells_complete_commands_options_and_targets(site, share, shell, typed, offered):
    site.write("deploy/production.yml", "")
    environment = os.environ | {"HOME": str(site.root)}
    assert run(*shell, share, typed, cwd=site.root, env=environment, stderr=subprocess.STDOUT).split() == [offered]
