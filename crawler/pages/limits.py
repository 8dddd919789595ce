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
_NEED_NO_CLOSING = frozenset(
    """area base br circle col dd dt embed hr img input li line link meta option p param path
    polygon rect source stop td th tr track use wbr""".split()  # noqa: SIM905
)


def check_size(page: bytes | str) -> None:
    if len(page) > MAX_PAGE_BYTES:
        raise InputError(f"the page is over the limit of {MAX_PAGE_BYTES >> 20} MB")


def check_tags(page: str) -> None:
    tags = page.count("<")
    if tags > MAX_PAGE_TAGS:
        raise InputError(f"the page is over the limit of {MAX_PAGE_TAGS:,} tags")
    if tags < _FEW_TAGS and tags - 2 * page.count("</") < MAX_PAGE_DEPTH:
        return
    unclosed: Counter[str] = Counter()
    depth = 0
    for closing, written in _TAG.findall(page):
        name = written.lower()
        if name in _NEED_NO_CLOSING or (closing and not unclosed[name]):
            continue
        step = -1 if closing else 1
        unclosed[name] += step
        depth += step
        if depth > MAX_PAGE_DEPTH:
            raise InputError(f"the page is over the limit of {MAX_PAGE_DEPTH:,} nested elements")
