"""Input past each of the limits, and input of any size below them. The tests and `make bench-limits` share these."""

import json
import os
import resource
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from conftest import APUS, Site

MB = 1 << 20
MEMORY_CAP = 1 << 30


@dataclass(frozen=True)
class Outcome:
    status: int
    said: str
    seconds: float
    megabytes: float


def run_capped(site: Site, *arguments: str, env: dict[str, str] | None = None) -> Outcome:
    """Runs apus with 1 GB of address space, on two threads since each reserves some for its stack and heap."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

    with tempfile.TemporaryFile() as said:
        start = time.monotonic()
        process = subprocess.Popen(
            [APUS, *arguments], cwd=site.root, env=os.environ | {"APUS_JOBS": "2", "no_proxy": "*"} | (env or {}),
            stdin=subprocess.DEVNULL, stdout=said, stderr=said, preexec_fn=cap,
        )  # fmt: skip
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.monotonic() - start
        said.seek(0)
        return Outcome(process.returncode, said.read().decode(errors="replace"), seconds, usage.ru_maxrss / 1024)


Case = Callable[[Site], Outcome]


def building(files: Callable[[], dict[str, str]], command: str = "build") -> Case:
    def run(site: Site) -> Outcome:
        site.post("tea")
        for name, text in files().items():
            site.write(name, text)
        return run_capped(site, command)

    return run


def post(body: str = "", header: str = "") -> dict[str, str]:
    return {"content/posts/tea.md": f"---\ndate: 2024-05-17\n{header}\n---\n{body}\n"}


def template(text: str) -> dict[str, str]:
    return {"themes/default/templates/404.html": text}


def aliases() -> str:
    return "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


def sparse_post(site: Site) -> Outcome:
    os.truncate(site.post("tea"), 20 << 30)
    return run_capped(site, "build")


def deploy_to(site: Site, target: dict[str, object], **env: str) -> Outcome:
    site.write("deploy/production.yml", json.dumps(target))
    site.write("public/index.html", "home")
    keys = {"APUS_PASSWORD": "word", "AWS_ACCESS_KEY_ID": "id", "AWS_SECRET_ACCESS_KEY": "key"}
    return run_capped(site, "deploy", "--no-build", env=keys | env)


def with_record(write: Callable[[Path], object]) -> Case:
    def run(site: Site) -> Outcome:
        write(site.write("../www/.apus/record.json", ""))
        return deploy_to(site, {"type": "folder", "remote": "../www"})

    return run


def deep_record() -> str:
    return json.dumps({"version": 1, "folders": [], "files": [{"path": "a/" * MB + "a", "size": 1}]})


@contextmanager
def listening(serve: Callable[[socket.socket], None]) -> Iterator[int]:
    def answer(client: socket.socket) -> None:
        with suppress(OSError), client:
            serve(client)

    def accept() -> None:
        with suppress(OSError):
            while True:
                threading.Thread(target=answer, args=[server.accept()[0]], daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=accept, daemon=True).start()
        yield server.getsockname()[1]
        server.shutdown(socket.SHUT_RDWR)


def endless(start: bytes, filler: bytes) -> Callable[[socket.socket], None]:
    def serve(client: socket.socket) -> None:
        client.sendall(start)
        while True:
            client.sendall(filler * 1000)

    return serve


def endless_pages(client: socket.socket) -> None:
    """An S3 service that takes every write, and whose listings always have another page."""
    keys = b"<Contents><Key>%b</Key><Size>1</Size></Contents>" % (b"a" * 200) * 1000
    for page in count():
        if not client.recv(1 << 16):
            return
        body = keys + b"<IsTruncated>true</IsTruncated><NextContinuationToken>%d</NextContinuationToken>" % page
        body = b"<ListBucketResult>%b</ListBucketResult>" % body
        client.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body))


def against(kind: str, serve: Callable[[socket.socket], None]) -> Case:
    def run(site: Site) -> Outcome:
        with listening(serve) as port:
            if kind == "s3":
                return deploy_to(site, {"type": kind, "endpoint": f"http://127.0.0.1:{port}", "bucket": "blog"})
            return deploy_to(site, {"type": kind, "host": "127.0.0.1", "port": port, "user": "me"})

    return run


ENDLESS_SFTP_LISTING = f"""#!{sys.executable}
import struct, sys
stream, pack = sys.stdin.buffer, lambda data: struct.pack(">I", len(data)) + data
names = struct.pack(">I", 100) + (pack(b"a" * 200) + bytes(8)) * 100
while length := stream.read(4):
    request = stream.read(int.from_bytes(length, "big"))
    kind, rest = {{1: (2, b""), 11: (102, pack(b"h")), 12: (104, names)}}.get(request[0], (101, bytes(4)))
    sys.stdout.buffer.write(pack(bytes([kind]) + request[1:5] + rest))
    sys.stdout.flush()
"""


def through_ssh(script: str, target: dict[str, object]) -> Case:
    """The script stands in for ssh and the host behind it."""

    def run(site: Site) -> Outcome:
        program = site.write("../bin/ssh", script)
        program.chmod(0o755)
        return deploy_to(site, target, PATH=f"{program.parent}:{os.environ['PATH']}")

    return run


SFTP: dict[str, object] = {"type": "sftp", "host": "127.0.0.1"}
LOOPS = "{% for a in range(9999) %}{% for b in range(9999) %}"

# By name: the case, and words of the refusal.
PAST: dict[str, tuple[Case, str]] = {
    "file size": (building(lambda: post("a" * 17 * MB)), "larger than 16 MB"),
    "huge file": (sparse_post, "larger than 16 MB"),
    "quote nesting": (building(lambda: post("> " * 4 * MB)), "100 deep"),
    "list nesting": (building(lambda: post("".join(" " * 2 * n + "- a\n" for n in range(3000)))), "100 deep"),
    "tag nesting": (building(lambda: post("{% note %}\n" * 9999 + "{% endnote %}\n" * 9999)), "16 deep"),
    "inline markup": (building(lambda: post("![[]()" * MB)), "amount of markup"),
    "lines": (building(lambda: post("- a\n" * 3 * MB)), "500000 lines"),
    "markup": (building(lambda: post(("*a*" * 500 + "\n\n") * 10000)), "500000 lines"),
    "formulas in HTML": (building(lambda: post("<div>" + "$a$ " * 3 * MB)), "500000 lines"),
    "table columns": (building(lambda: post("a|" * 99999 + "\n" + "-|" * 99999)), "200 columns"),
    "table cells": (building(lambda: post("a|" * 200 + "\n" + "-|" * 200 + "\nb" * MB)), "250000 cells"),
    "reference links": (building(lambda: post(f"[a]: {'x' * MB}\n\n" + "[a]\n\n" * 9999)), "64 MB"),
    "included code": (
        building(lambda: post("{% include_code a.c %}\n" * 9999) | {"content/downloads/code/a.c": "int a;\n" * 99999}),
        "expand to more than",
    ),
    "YAML nesting": (building(lambda: post(header="a: " + "[" * MB + "]" * MB)), "64"),
    "YAML indentation": (building(lambda: post(header="".join(" " * n + "a:\n" for n in range(4000)))), "64"),
    "YAML aliases": (building(lambda: post(header=aliases())), "values"),
    "YAML aliases in settings": (building(lambda: {"site.yml": aliases()}), "values"),
    "YAML lines": (building(lambda: {"content/_data/a.yml": "- a\n" * 3 * MB}), "lines of YAML"),
    "YAML values": (building(lambda: {"content/_data/a.yml": "[" + "a," * 7 * MB + "]"}), "values"),
    "tags of a post": (building(lambda: post(header=f"tags: {list(range(99999))}")), "more than 200 tags"),
    "category nesting": (building(lambda: post(header=f"categories: {list(range(99999))}")), "16"),
    "path length": (building(lambda: post(header="permalink: " + "a/" * MB)), "too long"),
    "template size": (building(lambda: template("a" * 2 * MB)), "larger than 1 MB"),
    "template nesting": (building(lambda: template("{{ " + "(" * 99999 + " }}")), "128 levels"),
    "template steps": (building(lambda: template(LOOPS + "{% endfor %}" * 2)), "steps"),
    "template output": (building(lambda: template(LOOPS + "a" * 9999 + "{% endfor %}" * 2)), "larger than 64 MB"),
    "template string": (building(lambda: template("{{ 'a' * 10 ** 12 }}")), "more than 16 MB"),
    "include cycle": (building(lambda: template("{% include '404.html' %}")), "nested too deeply"),
    "extends cycle": (building(lambda: template("{% extends '404.html' %}")), "in a circle"),
    "macro cycle": (building(lambda: template("{% macro a() %}{{ a() }}{% endmacro %}{{ a() }}")), "too deeply"),
    "record size": (with_record(lambda path: os.truncate(path, 20 << 30)), "too large to be a record"),
    "record nesting": (with_record(lambda path: path.write_text("[" * 9 * MB)), "is damaged"),
    "record path": (with_record(lambda path: path.write_text(deep_record())), "too deep"),
    "FTP reply": (against("ftp", endless(b"", b"220-more\r\n")), "too long"),
    "SFTP packet": (through_ssh("#!/bin/sh\nexec yes\n", SFTP), "not SFTP"),
    "SFTP listing": (through_ssh(ENDLESS_SFTP_LISTING, SFTP), "over 32 MB"),
    "git reply": (through_ssh("#!/bin/sh\nexec yes >&2\n", {"type": "git", "repo": "127.0.0.1:blog"}), "too long"),
    "S3 reply": (against("s3", endless(b"HTTP/1.1 200 OK\r\n\r\n", b"<a>" * 99)), "too long"),
    "S3 headers": (against("s3", endless(b"HTTP/1.1 200 OK\r\n", b"a: b\r\n")), "too long"),
    "S3 listing": (against("s3", endless_pages), "over 32 MB"),
}


def repeated(unit: str, size: int) -> str:
    """About `size` bytes of the unit, with a running number for each `{n}`."""
    return "".join(unit.replace("{n}", str(n)) for n in range(size // len(unit.replace("{n}", "123456").encode())))


def body(unit: str, start: str = "", end: str = "", command: str = "build") -> Callable[[int], Case]:
    return lambda size: building(lambda: post(start + repeated(unit, size) + end), command)


def header(unit: str, start: str = "") -> Callable[[int], Case]:
    return lambda size: building(lambda: post(header=start + repeated(unit, size)))


def other_file(name: str, unit: str) -> Callable[[int], Case]:
    return lambda size: building(lambda: {name: repeated(unit, size)})


def record_of(size: int) -> Case:
    files = [{"path": f"{n % 100}/{n}", "size": 1, "hash": "0" * 32} for n in range(size // 80)]
    text = json.dumps({"version": 1, "id": "a", "folders": [], "files": files})

    def run(site: Site) -> Outcome:
        site.post("tea")
        site.write("../www/.apus/record.json", text)
        site.write("deploy/production.yml", "type: folder\nremote: ../www\n")
        return run_capped(site, "deploy", "--force")

    return run


# By name: the case for a size in bytes, and a size that is within the limits.
WITHIN: dict[str, tuple[Callable[[int], Case], int]] = {
    "prose": (body("Some *words* and `code`, 还有一些中文 {n}.\n\n"), 2 * MB),
    "one paragraph": (body("text 中文 "), 15 * MB),
    "quotation marks in code": (body('"', start="```\n", end="\n```"), 8 * MB),
    "an embedded image": (
        body("iVBOR0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAf+w/", "![](data:image/png;base64,", ")"),
        15 * MB,
    ),
    "an embedded script": (body('a.b({"c":[1,$d]});', start="<script>", end="</script>"), 15 * MB),
    "equal headings": (body("## Tea\n\n"), MB),
    "list items": (body("- item\n  - inner\n"), 2 * MB),
    "table rows": (body("| one cell | another 格 |\n", start="a|b\n-|-\n"), 3 * MB),
    "footnotes": (body("A[^{n}]\n\n[^{n}]: note\n\n"), 1 * MB),
    "one footnote": (body("A[^1]\n\n", start="[^1]: note\n\n"), MB // 2),
    "links": (body("[a](b{n}.md) ![c](d{n}.png)\n\n"), 1 * MB),
    "broken links": (body("[a](/b{n}/) [c](#d{n})\n\n## e{n}\n\n", command="check"), 1 * MB),
    "formulas": (body("$a_{n}$ costs $5\n\n"), 2 * MB),
    "raw HTML": (body('<div><a href="/a">b</a></div>\n'), 8 * MB),
    "Markdown in HTML": (body("<p>**a** `b`</p>\n"), MB // 2),
    "fences that leave their items": (body("- ```\na\n```\n"), MB // 2),
    "fences with indented closers": (body("```js\na\n    ```\n"), MB // 2),
    "shallow sublists": (body("1. a\n  - b\n"), MB // 2),
    "editors' marks": (body("[[a{n}]] ==b== :tada: **c **d <E>\n\n> [!NOTE]\n> f\n\n"), MB // 2),
    "tags": (body("{% note %}\na {% label b %}\n{% endnote %}\n\n"), 4 * MB),
    "unclosed tags": (body("{% note %}\n\n{% t{n} %}\n\n"), 2 * MB),
    "plain code": (body('let a = "b\\(c)" // d\n', start="```swift\n", end="```"), 8 * MB),
    "code": (body('let a = "b\\(c)" // d\n', start="```swift\n", end="```"), MB),
    "one line of code": (body("a<b/c({", start="```jsx\n", end="\n```"), MB - 9),
    "front-matter keys": (header("key{n}: value\n"), 4 * MB),
    "sloppy front matter": (header("key{n}:a: b\n"), 4 * MB),
    "a long title": (header("茶 tea ", start="title: "), 2 * MB),
    "aliases": (header("  - old/{n}/\n", start="aliases:\n"), MB // 4),
    "data": (other_file("content/_data/a.yml", "- {name: a{n}, link: b}\n"), 4 * MB),
    "template": (
        other_file("themes/default/templates/404.html", "{% set a{n} = 1 %}<b>{{ a{n} }}</b>\n"),
        MB * 9 // 10,
    ),
    "record": (record_of, 24 * MB),
}
