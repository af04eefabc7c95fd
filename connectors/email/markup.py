"""HTML as lines of text, with quotations behind ">" as in plain mail."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml.etree import HTMLParser  # type: ignore[import-untyped]

MAX_TAGS = 40_000
MAX_DEPTH = 200

_BLOCK = re.compile(r"p|div|br|hr|li|tr|table|blockquote|pre|h\d|[oud]l|d[dt]|section|footer")
# Words that are struck out have been taken back.
_UNSEEN = ("head", "style", "script", "title", "s", "strike", "del")
_HIDING = re.compile(r"display:\s*none|line-through", re.I)
_SIGNATURE = re.compile(r"gmail_signature|moz-signature")


class Unreadable(Exception):
    """Its text tells the coordinator why."""


class _Style(NamedTuple):
    quoted: int = 0
    hidden: bool = False
    keeps_lines: bool = False


class _Lines:
    """A target for lxml's parser."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._words: list[str] = []
        self._styles = [_Style()]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._styles) > MAX_DEPTH:
            raise Unreadable("its HTML is nested too deeply")
        if _BLOCK.fullmatch(tag):
            self._end_line(even_empty=tag == "br")
        outer, css = self._styles[-1], attributes.get("style", "")
        self._styles.append(
            _Style(
                outer.quoted + (tag == "blockquote"),
                outer.hidden or tag in _UNSEEN or bool(_HIDING.search(css)),
                outer.keeps_lines or tag == "pre",
            )
        )
        if tag == "div" and _SIGNATURE.search(attributes.get("class", "")):
            self.data("--")
            self._end_line()
        self.data({"li": "- ", "td": " "}.get(tag, ""))

    def end(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self._end_line()
        self._styles.pop()

    def data(self, text: str) -> None:
        style = self._styles[-1]
        if not style.hidden:
            first, *others = text.split("\n") if style.keeps_lines else [text]
            self._words.append(first)
            for line in others:
                self._end_line(even_empty=True)
                self._words.append(line)

    def close(self) -> str:
        return "\n".join(self._lines)

    def _end_line(self, even_empty: bool = False) -> None:
        text = "".join(self._words)
        if text.strip() or even_empty or "\xa0" in text:
            self._lines.append("> " * min(self._styles[-1].quoted, 2) + " ".join(text.split()))
        self._words.clear()


def text_of_html(html: str) -> str:
    if html.count("<") > MAX_TAGS:
        raise Unreadable("its HTML has too many tags")
    parser = HTMLParser(target=_Lines(), encoding="utf-8")
    # What follows a stray closing tag is shown by mail programs, so it must be read too.
    html = re.sub(r"</(?:body|html)\s*>", "", html, flags=re.I)
    parser.feed(f"{html}<br>".encode(errors="replace"))
    return str(parser.close())
