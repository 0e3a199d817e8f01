"""What has not changed costs nothing, and a build shows where its time goes."""

import ctypes
import os
import pty
import re
import subprocess
from contextlib import contextmanager, suppress

import pytest
from conftest import APUS
from test_images import picture
from test_never_stale import Author, let_stamps_settle

IN_OPEN = 0x20


@contextmanager
def opened_among(paths):
    """Gives a set that, after the block, holds those of `paths` that any process opened."""
    libc, opened = ctypes.CDLL(None), set()
    with open(libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC), "rb", buffering=0) as events:
        watches = {libc.inotify_add_watch(events.fileno(), bytes(path), IN_OPEN): path for path in paths}
        assert -1 not in watches
        yield opened
        # The event for a watched file is four integers and no name.
        numbers = memoryview(events.read(1 << 16) or b"").cast("i")
        opened.update(watches[watch] for watch, mask in zip(numbers[::4], numbers[1::4], strict=True) if mask & IN_OPEN)


def stamps(paths):
    return {path: (path.stat().st_ino, path.stat().st_ctime_ns) for path in paths if path.is_file()}


def test_a_rebuild_with_nothing_changed_writes_no_file(site):
    Author(site, 0)
    let_stamps_settle()
    site.run("build")
    before = stamps(site.root.rglob("*"))
    let_stamps_settle()
    site.run("build")
    assert stamps(site.root.rglob("*")) == before


@pytest.mark.parametrize("command", ["build", "deploy"])
def test_unchanged_static_files_are_neither_copied_nor_read(site, tmp_path, command):
    site.post("tea")
    site.write("deploy/production.yml", f"type: folder\nremote: {tmp_path / 'host'}\n")
    (tmp_path / "host").mkdir()
    files = {"photos/a.jpg": picture(), "film.mp4": bytes(1 << 20)}
    for name, content in files.items():
        site.write("content/" + name, content)
    changed = site.write("content/notes.txt", "One.")
    let_stamps_settle()
    site.run("build")
    let_stamps_settle()
    site.run(command)
    folders = [site.root / "content", site.root / "public"] + [tmp_path / "host"] * (command == "deploy")
    unchanged = [folder / name for folder in folders for name in files]
    before = stamps(unchanged)
    site.post("tea", "Other words.")
    changed.write_text("Two.")
    with opened_among([*unchanged, changed]) as opened:
        site.run(command)
    assert opened == {changed}
    assert stamps(unchanged) == before
    assert (folders[-1] / "notes.txt").read_text() == "Two."


def test_progress_shows_on_a_terminal_and_not_in_a_pipe(site):
    for number in range(200):
        site.post(f"post-{number}")
    screen, terminal = pty.openpty()
    environment, shown = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen([APUS, "build"], cwd=site.root, env=environment, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        # Linux reports the end of a terminal's output as an error.
        with open(screen, "rb", buffering=0) as reader, suppress(OSError):
            while chunk := reader.read(4096):
                shown += chunk
    assert process.returncode == 0
    assert re.search(rb"\[[#-]+\] \d+% Building", shown)
    assert b"%" not in shown.rsplit(b"\r\x1b[K", 1)[1], "the bar is wiped at the end"
    site.write("site.yml", "title: Another\nurl: https://example.com\n")
    assert not re.search(r"\x1b|\d%", site.run("build", env={"TERM": "xterm"}))


def test_timings_lists_the_stages(site):
    site.post("tea")
    stage = r"(?m)^.*[A-Za-z].*\d ms$"
    plain = re.findall(stage, site.run("build"))
    assert len(re.findall(stage, site.run("build", "--timings"))) >= len(plain) + 3
