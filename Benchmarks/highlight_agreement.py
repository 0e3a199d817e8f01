"""Compares the comments and strings that apus finds in fenced code with those that Pygments finds."""

import argparse
import re
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from html import unescape
from pathlib import Path

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String
from pygments.util import ClassNotFound

FENCE = re.compile(r"^[ \t]*(`{3,}|~{3,})[ \t]*([^\s`]*)[^\n`]*\n(.*?)^[ \t]*\1[ \t]*$", re.MULTILINE | re.DOTALL)
LISTING = re.compile(r'<pre tabindex="0"><code[^>]*>(.*?)</code></pre>', re.DOTALL)
PIECE = re.compile(r'<span class="(\w)">([^<]*)</span>|([^<]+)')
KINDS = {"c": "comment", "s": "string", "e": "string"}
TARGET = 0.97


def fenced_code(folder: Path) -> list[tuple[str, str, Lexer]]:
    """The language, text and lexer of each distinct block whose language Pygments knows."""
    found = {
        (language.lower(), textwrap.dedent(code))
        for path in folder.rglob("*.md")
        for _, language, code in FENCE.findall(path.read_text(encoding="utf-8", errors="replace"))
        if code.strip()
    }
    blocks = []
    for language, code in sorted(found):
        try:
            blocks.append((language, code, get_lexer_by_name(language, stripnl=False)))
        except ClassNotFound:
            continue
    return blocks


def listings(apus: str, blocks: list[tuple[str, str, Lexer]]) -> list[str]:
    """The HTML that a build writes for each block."""
    fence = "`" * 12
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder)
        (site / "content").mkdir()
        (site / "site.yml").write_text("title: Code\nurl: https://example.com\nmarkdown: {tags: false}\n")
        body = "".join(f"{fence}{language}\n{code}{fence}\n\n" for language, code, _ in blocks)
        (site / "content/code.md").write_text(f"---\ntitle: Code\npermalink: code/\n---\n{body}", encoding="utf-8")
        subprocess.run([apus, "build", "--site", folder], check=True, stdout=subprocess.DEVNULL)
        return LISTING.findall((site / "public/code/index.html").read_text(encoding="utf-8"))


def kinds_in_apus(listing: str) -> list[tuple[str, str]]:
    """Each character but white space, with its kind."""
    return [
        (character, KINDS.get(name, "other"))
        for name, token, plain in PIECE.findall(listing)
        for character in unescape(token or plain)
        if not character.isspace()
    ]


def kinds_in_pygments(code: str, lexer: Lexer) -> list[tuple[str, str]]:
    """Pygments files directives under comments; here they are neither, and an included file is a string."""
    kinds: list[tuple[str, str]] = []
    for token, text in lexer.get_tokens(code):
        if token in String or token in Comment.PreprocFile:
            kind = "string"
        else:
            kind = "comment" if token in Comment and token not in Comment.Preproc else "other"
        kinds += [(character, kind) for character in text if not character.isspace()]
    return kinds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds Markdown files, at any depth")
    parser.add_argument("--apus", default=".build/release/apus", help="the program to measure")
    parser.add_argument("--differences", action="store_true", help="print the characters on which the two differ")
    arguments = parser.parse_args()
    blocks = fenced_code(arguments.folder)
    if not blocks:
        parser.error(f"{arguments.folder} has no fenced code in a language that Pygments knows")

    total: Counter[str] = Counter()
    same: Counter[str] = Counter()
    for (language, code, lexer), listing in zip(blocks, listings(arguments.apus, blocks), strict=True):
        pairs = list(zip(kinds_in_apus(listing), kinds_in_pygments(code, lexer), strict=True))
        different = "".join(ours[0] for ours, theirs in pairs if ours != theirs)
        total[language] += len(pairs)
        same[language] += len(pairs) - len(different)
        if different and arguments.differences:
            print(f"{language}: {len(different)}: {different[:100]}")
    for language, count in total.most_common():
        print(f"{language:12} {count:8} {same[language] / count:8.2%}")
    agreement = same.total() / total.total()
    print(f"{agreement:.2%} of {total.total()} characters agree, in {len(blocks)} blocks")
    return 0 if agreement >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
