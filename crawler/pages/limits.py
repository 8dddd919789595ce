"""How large and how deep a page may be."""

import re
from collections import Counter

from pipeline.errors import InputError

# Several times the heaviest news pages.
MAX_PAGE_BYTES = 16 << 20
MAX_PAGE_TAGS = 500_000
# Browsers stop at 512. Parsing takes time in the square of the depth.
MAX_PAGE_DEPTH = 2000

# A page with fewer tags than this, nearly all of them closed, parses quickly at any depth.
_FEW_TAGS = 20_000
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*)")
# SVG, unlike HTML, closes an element with a slash.
_DRAWING = re.compile(r"<svg\b.*?(?:</svg>|\Z)", re.DOTALL)
_NEED_NO_CLOSING = {
    *("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"),
    *("p", "li", "dd", "dt", "td", "th", "tr", "option"),
}


def check_size(page: bytes | str) -> None:
    if len(page) > MAX_PAGE_BYTES:
        raise InputError(f"the page is over the limit of {MAX_PAGE_BYTES >> 20} MB")


def check_tags(page: str) -> None:
    tags = page.count("<")
    if tags > MAX_PAGE_TAGS:
        raise InputError(f"the page is over the limit of {MAX_PAGE_TAGS:,} tags")
    if tags < MAX_PAGE_DEPTH or (tags < _FEW_TAGS and tags - 2 * page.count("</") < MAX_PAGE_DEPTH):
        return
    unclosed: Counter[str] = Counter()
    depth = 0
    for closing, written in _TAG.findall(_DRAWING.sub("", page)):
        name = written.lower()
        if name in _NEED_NO_CLOSING or (closing and not unclosed[name]):
            continue
        step = -1 if closing else 1
        unclosed[name] += step
        depth += step
        if depth > MAX_PAGE_DEPTH:
            raise InputError(f"the page is over the limit of {MAX_PAGE_DEPTH:,} nested elements")
