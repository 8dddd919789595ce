"""From HTML to a tree, and from any part of the tree to paragraphs of plain text."""

import re
from collections.abc import Callable
from typing import NamedTuple

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode
from w3lib.encoding import html_to_unicode

from crawler.pages.encoding import guess_encoding

# Several times the heaviest news pages.
MAX_PAGE_BYTES = 16 << 20

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
NOT_TEXT = frozenset(
    "script style noscript template svg iframe object video audio canvas select textarea rt".split()
)
_BLOCKS = HEADINGS | frozenset(
    """address article aside blockquote br caption center dd details div dl dt fieldset figcaption
    figure footer form header hr li main nav ol p pre section summary table tr ul""".split()
)
_CELLS = ("td", "th")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\ufeff]")


class Block(NamedTuple):
    """A paragraph, heading, list item or table row."""

    text: str
    tag: str
    # The share of its characters that are inside links, and where the first link leads.
    linked: float
    link: str


def parse_html(body: bytes | str, encoding: str | None = None) -> LexborHTMLParser:
    """`encoding` is the one in the HTTP header, if that names any."""
    if isinstance(body, bytes):
        header = f"text/html; charset={encoding}" if encoding else None
        _, body = html_to_unicode(header, body, auto_detect_fun=guess_encoding)
    return LexborHTMLParser(body, options=LexborDocumentOptions.WO_EVENTS, scripting=True)


def html_text(fragment: str) -> str:
    """All the text of some HTML, with a blank line between paragraphs."""
    if "<" not in fragment and "&" not in fragment:
        return "\n\n".join(filter(None, map(one_line, re.split(r"\n\s*\n", fragment))))
    return element_text(parse_html(fragment).body)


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
) -> list[Block]:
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
                writer.end_block(block_tag)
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
                writer.end_block(block_tag)
    return writer.blocks


class _BlockWriter:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._pieces: list[str] = []
        self._linked_pieces: list[str] = []
        self._link = ""

    def add(self, text: str, link: str) -> None:
        self._pieces.append(text)
        if link and not text.isspace():
            self._linked_pieces.append(text)
            self._link = self._link or link

    def end_block(self, tag: str) -> None:
        if not self._pieces:
            return
        if text := one_line("".join(self._pieces)):
            linked = len(one_line(" ".join(self._linked_pieces))) if self._link else 0
            self.blocks.append(Block(text, tag, linked / len(text), self._link))
        self._pieces, self._linked_pieces, self._link = [], [], ""
