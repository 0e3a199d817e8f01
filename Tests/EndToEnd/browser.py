"""Debian's Chromium, a blog with one of everything, and a static server on loopback to show it."""

import io
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Literal

from axe_playwright_python.sync_playwright import Axe
from conftest import Site
from PIL import Image
from playwright.sync_api import Browser, Page, Route, sync_playwright

# Widths and heights for which "the shortest column" differs from both "in turn" and "fill one column first".
PICTURES = [(300, 600), (300, 150), (400, 300), (300, 120), (200, 310), (600, 200), (300, 400), (300, 210)]
CODE = 'let greeting = "你好 <b>"  // 问候\n\nfunc parseHTTPHeader(_ line: String) -> Int { 42 }'
LONG_WORD = "Donaudampfschifffahrtsgesellschaft" * 4


@contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium")
    assert program, "install Debian's chromium package"
    # No name resolves, so nothing that the browser does on its own account can leave the machine either.
    arguments = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=arguments) as made:
        yield made


class Visit:
    """A tab in a fresh profile. Requests to other hosts are refused and recorded."""

    def __init__(self, browser: Browser, address: str, width: int = 1280, **options: Any) -> None:
        self.address = address
        self.requests: list[str] = []
        self.outside: list[str] = []
        self.failed: list[str] = []
        self.errors: list[str] = []
        self.context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        self.context.set_default_timeout(15_000)
        self.context.route(re.compile(r"^(?!http://127\.0\.0\.1:)"), self._refuse)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("response", lambda reply: None if reply.status < 400 else self.failed.append(reply.url))
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _refuse(self, route: Route) -> None:
        self.outside.append(route.request.url)
        route.abort()

    def go(self, path: str = "") -> Page:
        self.page.goto(self.address + path)
        return self.page


def is_dark(page: Page) -> bool:
    """Judged by the text's colour, whichever element paints the background."""
    colour = page.evaluate("getComputedStyle(document.body).color")
    return sum(map(float, re.findall(r"[\d.]+", colour)[:3])) > 384


def axe_violations(page: Page) -> list[str]:
    """What axe-core finds in light and in dark."""
    found = []
    page.evaluate(Axe().axe_script)
    schemes: list[Literal["light", "dark"]] = ["light", "dark"]
    for scheme in schemes:
        page.emulate_media(color_scheme=scheme)
        page.evaluate("Promise.allSettled(document.getAnimations().map(animation => animation.finished))")
        assert is_dark(page) == (scheme == "dark")
        for rule in page.evaluate("axe.run({resultTypes: ['violations']}).then(result => result.violations)"):
            found += [f"{page.url} {scheme} {rule['id']} {node['html']}" for node in rule["nodes"]]
    return found


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def picture(width: int, height: int) -> bytes:
    data = io.BytesIO()
    Image.new("RGB", (width, height), (width % 256, height % 256, 160)).save(data, "PNG")
    return data.getvalue()


def write_showcase(site: Site, settings: str = "", url: str = "https://example.com") -> None:
    """Only the post `math` uses a formula, and none uses a diagram or another host."""
    site.write(
        "site.yml",
        f"title: Tea & <notes>\nauthor: A. Writer\nurl: {url}\npermalink: :title/\nper_page: 4\n"
        f"feed:\n  type: [atom, rss2]\n  path: [atom.xml, rss.xml]\n{settings}",
    )
    for number, size in enumerate(PICTURES):
        site.write(f"content/pictures/{number}.png", picture(*size))
    site.write("content/about/index.md", "---\ntitle: About\n---\nA page with a [link](/tour/).")
    images = "\n".join(f"![Picture {number}](/pictures/{number}.png)" for number in range(len(PICTURES)))
    notes = "\n\n".join(
        f"{{% note {kind} %}}\nA [note](/about/) with `code`.\n{{% endnote %}}"
        for kind in ["default", "info", "success", "warning", "danger", "info Folded"]
    )
    site.post(
        "tour",
        f"""An opening with a [link](/about/), `code`, **weight** and a note.[^1] 中文与 English 混排。

<!-- more -->

## Tables

| Plain | Left | Centre | Right |
|---|:--|:-:|--:|
| a | b | c | d |

## Code

```swift Greeting.swift
{CODE}
```

```diff
@@ -1 +1 @@
-old
+new
```

```html
<a href="/">&amp;</a><!-- c --><style>p {{ color: red }}</style>
```

### Tabs

{{% tabs drinks, 2 %}}
<!-- tab Green -->
Steep briefly.
<!-- endtab -->
<!-- tab Black -->
Steep longer.
<!-- endtab -->
<!-- tab White -->
Steep gently.
<!-- endtab -->
{{% endtabs %}}

## 其他

> A quotation.

- [x] Done
- [ ] Not done

{notes}

{{% label warning@A label %}} {{% btn /about/, A button %}}

![A picture](/pictures/2.png)

[^1]: The note.
""",
        "tags: [tea, 绿茶, C++]\ncategories: [Drinks, Hot]\ncover: /pictures/5.png",
        date="2024-05-20",
    )
    site.post("gallery", f"{{% gallery %}}\n{images}\n{{% endgallery %}}", "tags: tea", date="2024-05-19")
    site.post("math", "Euler: $e^{i\\pi} < 0$.\n\n$$\n\\sum_{k=1}^n k\n$$", "math: true", date="2024-05-18")
    wide_row = "|" + " a_wide_cell_that_cannot_break |" * 8
    site.post(
        "wide",
        f"{LONG_WORD} `{LONG_WORD}` https://example.com/{LONG_WORD}\n\n## {LONG_WORD}\n\n"
        f"{wide_row}\n|{'--:|' * 8}\n{wide_row}\n\n<table><tr><td><pre>{LONG_WORD}</pre></td></tr></table>\n\n"
        f"```python\nprint('{LONG_WORD}')\n```\n\n- A list\n\n      {LONG_WORD}\n\n![Wide](/pictures/5.png)",
        f"tags: [{LONG_WORD}]\ncategories: [{LONG_WORD}]",
    )
    site.write(f"content/posts/{LONG_WORD}.md", f"---\ntitle: {LONG_WORD}\ndate: 2024-05-16\n---\nA long title.")
    site.write("content/posts/longjing.md", "---\ntitle: 西湖龙井的泡法\ndate: 2023-04-01\n---\n水温八十度即可。")
    site.write(
        "content/posts/hangzhou.md",
        "---\ntitle: 杭州 <游记> & 杂感\ndate: 2023-06-01\n---\n"
        + "沿着苏堤慢慢地走。" * 30
        + "午后喝了龙井，又买了龙井，还想着龙井。`<img src=x>` 只是文字。",
    )


def write_many_posts(site: Site, count: int) -> None:
    """Post N has the word `wordNx` in its text alone. A higher number is newer."""
    for number in range(count):
        site.post(
            f"entry-{number}",
            f"An opening about tea.\n\n## Heading\n\nA paragraph with word{number}x in it.\n\n第{number}篇的结尾。",
            f"tags: [t{number % 7}, u{number % 11}]\ncategories: [c{number % 4}]",
            date=f"{2010 + number // 24}-{number // 2 % 12 + 1:02}-{number % 2 + 10}",
        )
