"""From HTML to a tree, and from any part of the tree to paragraphs of plain text."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from frostwork.encoding import decode, detect_encoding
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from crawler.pages.limits import check_size, check_tags
from pipeline.errors import InputError

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
NOT_TEXT = {
    *("script", "style", "noscript", "template", "select", "textarea", "rt"),
    *("svg", "iframe", "object", "video", "audio", "canvas"),
}
_BLOCKS = {
    *HEADINGS,
    *("p", "br", "hr", "div", "pre", "blockquote", "center", "address", "details", "summary"),
    *("article", "aside", "footer", "header", "main", "nav", "section", "figure", "figcaption"),
    *("ol", "ul", "li", "dl", "dt", "dd", "table", "caption", "tr", "form", "fieldset"),
}
_CELLS = ("td", "th")
# A block that is this much link is a headline or a menu item.
_LINK_SHARE = 0.8
# One random byte in ten is such a character. A page has a few stray ones at most.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
_OPENING_LENGTH = 1000
_MOST_CONTROLS = 30
_TAG = re.compile(r"<[a-zA-Z/!]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\ufeff]")


class Block(NamedTuple):
    """A paragraph, heading, list item or table row."""

    text: str
    tag: str
    # The share of its characters that are inside links.
    linked: float
    # Where a link leads that opens or closes it, as the link of a teaser does.
    link: str

    @property
    def is_link(self) -> bool:
        return self.linked >= _LINK_SHARE


def decode_page(body: bytes | str, encoding: str | None = None) -> str:
    """As a browser would. `encoding` is the one in the HTTP header, if that names any."""
    check_size(body)
    text = body if isinstance(body, str) else decode(body, detect_encoding(body, encoding))
    if len(_CONTROL.findall(text, 0, _OPENING_LENGTH)) > _MOST_CONTROLS:
        raise InputError("it is binary data, not a web page")
    return text.removeprefix("\ufeff")


def parse_html(body: bytes | str, encoding: str | None = None) -> LexborHTMLParser:
    """Raises InputError for binary data, and for a page that is past a limit."""
    text = decode_page(body, encoding)
    check_tags(text)
    return LexborHTMLParser(text, options=LexborDocumentOptions.WO_EVENTS, scripting=True)


def html_text(fragment: str) -> str:
    """All the text of some HTML, with a blank line between paragraphs. Empty past a limit."""
    if not _TAG.search(fragment):
        paragraphs = re.split(r"\n\s*\n", html.unescape(fragment))
        return "\n\n".join(filter(None, map(one_line, paragraphs)))
    try:
        return element_text(parse_html(fragment).body)
    except InputError:
        return ""


def element_text(element: LexborNode | None) -> str:
    return "\n\n".join(block.text for block in read_blocks(element)) if element else ""


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(_INVISIBLE.sub("", line).split())


def text_size(text: str) -> int:
    """In bytes of UTF-8, so that a sentence is of much the same size in Chinese as in English."""
    return len(text) if text.isascii() else len(text.encode())


def read_blocks(
    root: LexborNode, leave_out: Callable[[LexborNode], bool] = lambda element: False
) -> Iterator[Block]:
    """The text under `root`, in reading order."""
    writer = _BlockWriter()
    # A loop, because pages nest deeper than Python can recurse. Each entry is an open element's
    # remaining children, its tag, the block that it is in and the link that it is in.
    open_elements = [(root.iter(include_text=True), "", root.tag or "", "")]
    while open_elements:
        children, own_tag, block_tag, link = open_elements[-1]
        for node in children:
            tag = node.tag or ""
            if tag == "-text":
                writer.add(node.text_content or "", link)
                continue
            if tag in _BLOCKS:
                yield from writer.end_block(block_tag)
            elif tag in _CELLS:
                writer.add(" ", "")
            if node.first_child is None or tag in NOT_TEXT or leave_out(node):
                continue
            inner_link = (node.attrs.get("href") or link) if tag == "a" else link
            inner_block = tag if tag in _BLOCKS and block_tag not in HEADINGS else block_tag
            open_elements.append((node.iter(include_text=True), tag, inner_block, inner_link))
            break
        else:
            open_elements.pop()
            if own_tag in _BLOCKS or not open_elements:
                yield from writer.end_block(block_tag)


class _BlockWriter:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        # For each piece that is not blank, its length if it is in a link, and where that leads.
        self._links: list[tuple[int, str]] = []

    def add(self, text: str, link: str) -> None:
        self._pieces.append(text)
        if not text.isspace():
            self._links.append((len(" ".join(text.split())) if link else 0, link))

    def end_block(self, tag: str) -> tuple[Block, ...]:
        """The block, unless it is blank."""
        pieces, links = self._pieces, self._links
        self._pieces, self._links = [], []
        if not links or not (text := one_line("".join(pieces))):
            return ()
        linked = sum(length for length, _ in links) / len(text)
        return (Block(text, tag, linked, links[0][1] or links[-1][1]),)
