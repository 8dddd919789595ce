"""The places in a page's visible text where its date of publication may be written."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import islice, takewhile

from selectolax.lexbor import LexborNode

from crawler.pages.body import Body
from crawler.pages.markup import one_line
from crawler.pages.paragraphs import is_sentence

_HEADINGS = ("h1", "h2", "h3")
_NAMED_LIKE_DATES = "time, [class*=date i], [class*=time i], [class*=publish i], [id*=date i]"
# Dates of other things: a comment, a teaser, an event, or the clock in the masthead.
_OTHER_DATE = re.compile(
    r"comment|related|recommend|popular|teaser|sidebar|today|current|clock|masthead|event",
    re.IGNORECASE,
)
EDITED = re.compile(r"updat|modifi|aktualisiert|mis à jour|actualiza|©|copyright", re.IGNORECASE)
_PUBLISHED = re.compile(r"publi|posted|created|veröffentlicht", re.IGNORECASE)
_MAX_ELEMENTS = 40
_LABEL_LENGTH = 20
# This many alike are the dates in a list of other articles, or of comments.
_MIN_LISTED_DATES = 3
# Without markup, a date counts only within a few lines of the headline.
_LINES_BY_HEADLINE = 7


def datelines(body: Body, headline: LexborNode | None, title: str) -> Iterator[str]:
    """The likeliest first."""
    elements = list(_date_elements(body.scope, headline))
    kinds = Counter(map(_kind, elements))
    yield from (stated_date(e) for e in elements if kinds[_kind(e)] < _MIN_LISTED_DATES)
    yield from map(_before_edit, _lines_by_headline(body, title))


def stated_date(element: LexborNode) -> str:
    stated = element.attrs.get("datetime") or element.attrs.get("content")
    return stated or _before_edit(one_line(element.text(separator=" ")))


def _before_edit(line: str) -> str:
    return "" if _is_prose(line) else EDITED.split(line)[0]


def _is_prose(text: str) -> bool:
    """A date in a sentence is that of an event."""
    return is_sentence(text) and not _PUBLISHED.match(text)


def _date_elements(scope: LexborNode, headline: LexborNode | None) -> Iterator[LexborNode]:
    """Above the headline and away from the article, a date is that of the visit."""
    is_below = headline is None
    heading_block = headline.parent.mem_id if headline and headline.parent else None
    for element in scope.css(", ".join((*_HEADINGS, _NAMED_LIKE_DATES)))[:_MAX_ELEMENTS]:
        if element.tag in _HEADINGS:
            is_below = is_below or (headline is not None and element.mem_id == headline.mem_id)
            continue
        around = _ancestors(element, scope)
        is_close = scope.tag == "article" or any(node.mem_id == heading_block for node in around)
        is_placed = is_close or is_below or _PUBLISHED.search(element.attrs.get("class") or "")
        is_elsewhere = any(_dates_other_things(node, is_close) for node in around)
        if is_placed and not is_elsewhere and not _is_labelled_as_edit(element):
            yield element


def _ancestors(element: LexborNode, scope: LexborNode) -> list[LexborNode]:
    """From the element itself up to the scope, which is left out."""
    nodes = [element]
    while (parent := nodes[-1].parent) and scope.mem_id not in (parent.mem_id, element.mem_id):
        nodes.append(parent)
    return nodes


def _dates_other_things(node: LexborNode, is_close: bool) -> bool:
    if node.tag in ("nav", "aside") or (node.tag in ("header", "footer") and not is_close):
        return True
    if node.tag == "p" and _is_prose(node.text(strip=True)):
        return True
    return bool(_OTHER_DATE.search(f"{node.attrs.get('class')} {node.id}"))


def _is_labelled_as_edit(element: LexborNode) -> bool:
    before = element.prev.text()[-_LABEL_LENGTH:] if element.prev else ""
    label = f"{before} {element.attrs.get('class')} {element.attrs.get('itemprop')}"
    return bool(EDITED.search(label)) and not _PUBLISHED.search(label)


def _kind(element: LexborNode) -> tuple[str | None, ...]:
    nodes = (element, element.parent or element)
    return tuple(name for node in nodes for name in (node.tag, node.attrs.get("class")))


def _lines_by_headline(body: Body, title: str) -> Iterator[str]:
    """Those between the headline and the prose, and in an article's own element those above it."""
    lines = (block.text for block in body.surroundings())
    above = deque(takewhile(title.__ne__, lines), maxlen=_LINES_BY_HEADLINE)
    below = list(islice(lines, _LINES_BY_HEADLINE))
    sentences = 0
    for line in (*above, *below) if below and body.scope.tag == "article" else below:
        # One sentence may be the summary, which often stands above the date.
        sentences += is_sentence(line)
        if sentences <= 1:
            yield line
