"""`apus serve`, through real sockets."""

import http.client
import re
import signal
import socket
from contextlib import ExitStack
from urllib.parse import quote

import pytest

SETTINGS = "title: Test\nurl: https://example.com\npermalink: :title/\n"


class Preview:
    def __init__(self, process):
        self.process = process
        self.said = ""
        while not (found := re.search(r"Previewing at (http://127\.0\.0\.1:(\d+)\S*)", self.said)):
            line = process.stdout.readline()
            assert line, self.said
            self.said += line
        self.address, self.port = found[1], int(found[2])
        self.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def get(self, path, status=200, method="GET", **headers):
        self.connection.request(method, path, headers=headers)
        response = self.connection.getresponse()
        response.body = response.read()
        response.text = response.body.decode(errors="replace")
        assert response.status == status, response.text
        return response

    def version(self):
        return re.search(r'data-version="(\w+)"', self.get("/").text)[1]

    def open_tab(self):
        """The WebSocket of a page, opened with the example key of RFC 6455."""
        with socket.create_connection(("127.0.0.1", self.port), timeout=30) as connection:
            connection.sendall(
                b"GET /.apus/reload HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
            )
            tab = connection.makefile("rb")
        assert b" 101 " in tab.readline()
        assert http.client.parse_headers(tab)["Sec-WebSocket-Accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
        return tab

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        assert self.process.wait(timeout=30) == 0
        return self.said + self.process.stdout.read()


def announced(tab):
    kind, length = tab.read(2)
    assert kind == 0x81
    return tab.read(length).decode()


@pytest.fixture
def serve(site):
    site.post("tea", "Green.")
    with ExitStack() as stack:

        def start(*arguments, port=0):
            process = stack.enter_context(site.start("serve", "-p", str(port), *arguments))
            stack.callback(process.kill)
            return Preview(process)

        yield start


def test_serves_each_kind_of_file_and_writes_nothing(site, serve):
    site.write("content/a.css", "p {}")
    site.write("content/a.PNG", b"\x89PNG")
    site.write("content/empty.txt", "")
    site.write("content/LICENCE", "Free.")
    site.write("site.yml", SETTINGS + "post_asset_folder: false\n")
    site.post("bare", header="permalink: /v1.2")
    preview = serve()
    types = {
        "/tea/": "text/html; charset=utf-8",
        "/v1.2": "text/html; charset=utf-8",
        "/a.css": "text/css; charset=utf-8",
        "/a.PNG": "image/png",
        "/empty.txt": "text/plain; charset=utf-8",
        "/LICENCE": "text/plain; charset=utf-8",
        "/atom.xml": "application/xml; charset=utf-8",
    }
    for path, expected in types.items():
        response = preview.get(path)
        assert response.headers["Content-Type"] == expected
        assert response.headers["Cache-Control"] == "no-store"
        assert ("/.apus/reload.js" in response.text) == ("html" in expected)
    assert "WebSocket" in preview.get("/.apus/reload.js").text
    preview.stop()
    assert not (site.root / "public").exists()


def test_a_page_is_the_built_page_and_a_script(site, serve):
    page = serve().get("/tea/").body
    site.run("build")
    assert re.sub(rb'<script src="/\.apus/reload\.js"[^>]*></script>', b"", page) == site.public["tea/index.html"]


def test_ranges_and_head(site, serve):
    film = bytes(range(256)) * 20_000
    site.write("content/film.mp4", film)
    preview = serve()
    head = preview.get("/film.mp4", method="HEAD")
    assert (head.headers["Content-Length"], head.headers["Accept-Ranges"]) == (str(len(film)), "bytes")
    assert preview.get("/film.mp4").body == film
    part = preview.get("/film.mp4", 206, Range="bytes=1000-1999")
    assert (part.body, part.headers["Content-Range"]) == (film[1000:2000], f"bytes 1000-1999/{len(film)}")
    assert preview.get("/film.mp4", 416, Range="bytes=9999999-").headers["Content-Range"] == f"bytes */{len(film)}"
    assert preview.get("/atom.xml", 206, Range="bytes=0-4").body == b"<?xml"


def test_addresses(site, serve):
    site.post("绿茶", "Longjing.")
    site.write("content/caf\u00e9 100%+#.txt", "Coffee.")
    site.write("content/about.md", "---\ntitle: About\n---\nMe.")
    site.write("content/404.md", "---\ntitle: Lost\n---\nOur own words.")
    preview = serve()
    assert "Longjing." in preview.get(quote("/绿茶/") + "?a=b").text
    assert preview.get(quote("/绿茶") + "?a=b%20c", 302).headers["Location"] == quote("/绿茶/") + "?a=b%20c"
    assert preview.get(quote("/cafe\u0301 100%+#.txt", safe="/+")).text == "Coffee."
    assert "Me." in preview.get("/about").text
    assert "Our own words." in preview.get("/missing/", 404).text


def test_a_site_under_a_subdirectory(site, serve):
    site.write("site.yml", SETTINGS.replace("example.com", "example.com/博客"))
    preview = serve()
    root = quote("/博客/")
    assert preview.address.endswith(root)
    assert preview.get("/", 302).headers["Location"] == root
    assert "Green." in preview.get(root + "tea/").text
    preview.get("/tea/", 404)


def test_nothing_but_the_site_is_served(site, serve):
    site.write("content/.env", "A=b")
    site.write("content/drafts/plan.md", "---\ntitle: Plan\n---\nUnfinished.")
    site.write("public/old.html", "Old.")
    preview = serve()
    for path in ["/site.yml", "/../site.yml", "/%2e%2e%2fsite.yml", "/.env", "/plan/", "/old.html", "/tea/%00"]:
        preview.get(path, 404)
    assert "Green." not in preview.get("/tea/", 403, Host="example.com").text
    preview.get("/tea/", Host=f"localhost:{preview.port}")
    preview.get("/.apus/reload", 403, Upgrade="websocket", Origin="http://example.com", **{"Sec-WebSocket-Key": "a"})
    preview.get("/", 405, method="POST")
    assert "Unfinished." in serve("--draft").get("/plan/").text


@pytest.mark.parametrize("options", [[], ["--poll"]])
def test_a_request_after_a_save_never_gets_the_old_page(site, serve, options):
    preview = serve(*options)
    for number in range(10, 30):
        site.post("tea", f"Cup {number}.")
        assert f"Cup {number}." in preview.get("/tea/").text
    site.post("new/deep/coffee", "Black.")
    assert "Black." in preview.get("/new/deep/coffee/").text
    (site.root / "content/posts/new").rename(site.root / "content/posts/old")
    preview.get("/new/deep/coffee/", 404)
    site.write("redirects.yml", "/cha/: /tea/\n")
    assert "/tea/" in preview.get("/cha/").text
    site.write("themes/mine/static/mine.css", "p {}")
    site.write("site.yml", SETTINGS + "theme: mine\n")
    assert preview.get("/mine.css").text == "p {}"
    site.write("themes/mine/templates/post.html", "Mine.")
    assert preview.get("/tea/").text.startswith("Mine.")


@pytest.mark.parametrize("linked", ["content", "content/posts"])
def test_a_linked_folder_is_watched(site, serve, tmp_path, linked):
    (site.root / linked).rename(tmp_path / "notes")
    (site.root / linked).symlink_to(tmp_path / "notes")
    preview = serve()
    site.post("tea", "Oolong.")
    assert "Oolong." in preview.get("/tea/").text


@pytest.mark.parametrize("options", [[], ["--poll"]])
def test_every_tab_hears_of_a_save(site, serve, options):
    preview = serve(*options)
    before = preview.version()
    tabs = [preview.open_tab() for _ in range(10)]
    assert {announced(tab) for tab in tabs} == {before}
    tabs.pop().close()
    site.post("tea", "White.")
    assert before not in {announced(tab) for tab in tabs}
    assert announced(preview.open_tab()) != before, "a page that connects late must reload too"
    preview.stop()


def test_a_restart_on_the_same_port_reloads_pages(serve):
    first = serve()
    tab = first.open_tab()
    before = announced(tab)
    first.stop()
    assert tab.read() == b""
    assert announced(serve(port=first.port).open_tab()) != before


def test_errors_lie_over_the_last_good_page_until_mended(site, serve):
    site.write("site.yml", SETTINGS + "theme: mine\n")
    site.write("themes/mine/templates/post.html", "<body>First.</body>")
    preview = serve()
    preview.get("/tea/")
    site.write("themes/mine/templates/post.html", "<body>{{ <b> }}</body>")
    page = preview.get("/tea/", 500).text
    assert "First." in page and "post.html:1:" in page and "&lt;b&gt;" in page and "reload.js" in page
    site.write("themes/mine/templates/post.html", "<body>Second.</body>")
    assert "apus-errors" not in preview.get("/tea/").text
    site.post("tea", date="last week")
    page = preview.get("/tea/", 500).text
    assert "Second." in page and "content/posts/tea.md:3:" in page
    site.post("tea")
    assert "apus-errors" not in preview.get("/tea/").text
    assert "content/posts/tea.md:3:" in preview.stop()


def test_settings_may_be_broken_from_the_start(site, serve):
    site.write("site.yml", SETTINGS + "per_page: many\n")
    preview = serve()
    assert "site.yml:4:" in preview.get("/tea/", 500).text
    site.write("site.yml", SETTINGS)
    assert "Green." in preview.get("/tea/").text
    site.write("site.yml", SETTINGS + "per_page: many\n")
    page = preview.get("/tea/").text
    assert "Green." in page and "site.yml:4:" in page


def test_a_warning_is_printed_once(site, serve):
    (site.root / "content/gone").symlink_to("nowhere")
    preview = serve()
    for word in ["One.", "Two."]:
        site.post("tea", word)
        assert word in preview.get("/tea/").text
    assert preview.stop().count("this link leads nowhere") == 1


def test_what_cannot_start_says_why(site, serve):
    port = serve().port
    assert f"port {port} on 127.0.0.1 is already in use" in site.run("s", "--port", str(port), status=1)
    assert "from 0 to 65535" in site.run("server", "-p", "70000", status=64)
    assert "there is no site.yml" in site.run("serve", "--site", "content", status=1)
