"""When a page was published, and where on the page that was read."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from selectolax.lexbor import LexborNode

from crawler.pages.body import Body
from crawler.pages.dates import parse_published
from crawler.pages.markup import one_line
from crawler.pages.metadata import Metadata
from crawler.pages.paragraphs import is_sentence
from crawler.pages.schema_org import text_of, types_of

# The usual tags first. Any other whose name speaks of publishing or creation is tried after them.
_META_NAMES = ("article:published_time", "datepublished", "citation_publication_date")
_META_NAME = re.compile(
    r"pub(?:lish(?:ed)?|lication)?[-_.:]?(?:date|time|at|on)|published$|date[-_.]?(?:pub|created)"
    r"|(?:^|[.:_])(?:date|created|issued)$|(?:creation|display|release|post|article)[-_.]?date"
)
_NOT_THE_PAGE = {"Comment", "Review", "ImageObject", "WebSite", "Organization", "Answer"}
# A whole day only: in /2019/05/12-people-hurt or /2019/05/123456 no day follows the month.
_IN_URL = re.compile(
    r"(?<![\da-z])(?P<year>(?:19|20)\d\d)"
    r"(?:/(?P<month>\d\d?|[a-z]{3})/(?P<day>\d\d?)/"
    r"|(?P<packed_month>\d\d)/?(?P<packed_day>\d\d)/"
    r"|[-_](?P<dashed_month>\d\d)[-_](?P<dashed_day>\d\d)(?![\da-z]))"
)
_DATELINES = "time, [class*=date i], [class*=time i], [class*=publish i], [id*=date i]"
# Dates of other things: a later edit, a comment, a teaser, or the clock in the masthead.
_OTHER_DATE = re.compile(
    r"comment|related|recommend|popular|teaser|sidebar|today|current|clock|masthead|event",
    re.IGNORECASE,
)
_EDITED = re.compile(r"updat|modifi|aktualisiert|mis à jour|actualiza|©|copyright", re.IGNORECASE)
_PUBLISHED = re.compile(r"publi|posted|created|veröffentlicht", re.IGNORECASE)
_MAX_DATELINES = 40
_MIN_LISTED_DATES = 3
# Without markup, a date counts only in the first few lines under the headline.
_LINES_UNDER_HEADLINE = 8


def find_date(metadata: Metadata, body: Body, url: str) -> tuple[str, str] | tuple[None, None]:
    """The date and its origin, from the most trustworthy place whose date is not in the future."""
    # Somewhere on earth it is already tomorrow.
    latest = f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%d}"
    day_first = _writes_day_first(metadata.language)
    for text, origin in _candidates(metadata, body, url):
        published = parse_published(text, day_first=day_first)
        if published and published < latest:
            return published, origin
    return None, None


def _candidates(metadata: Metadata, body: Body, url: str) -> Iterator[tuple[str, str]]:
    yield text_of(metadata.article, "datePublished"), "json-ld"
    for name in _META_NAMES:
        yield metadata.tags.get(name, ""), "meta"
    for item in metadata.items:
        if not _NOT_THE_PAGE.intersection(types_of(item)):
            yield text_of(item, "datePublished", "dateCreated", "uploadDate"), "json-ld"
    for name, content in metadata.tags.items():
        if _META_NAME.search(name) and not _EDITED.search(name):
            yield content, "meta"
    for element in body.scope.css('[itemprop~="datePublished"], time[pubdate]')[:1]:
        yield _stated_date(element), "microdata"
    for address in (url, metadata.url):
        if found := _IN_URL.search(address.partition("?")[0]):
            year, month, day = filter(None, found.groups())
            yield f"{day} {month} {year}" if month.isalpha() else f"{year}-{month}-{day}", "url"
    datelines = list(_datelines(metadata.headline, body.scope))
    # Three alike are the dates in a list of other articles, or of comments.
    places = Counter(map(_place, datelines))
    for element in datelines:
        if places[_place(element)] < _MIN_LISTED_DATES:
            yield _stated_date(element), "dateline"
    for line in _lines_by_headline(metadata.title, body):
        yield _before_edit(line), "dateline"


def _writes_day_first(language: str) -> bool | None:
    """Plain "en" is used on both sides of the Atlantic."""
    return None if language in ("", "en") else language != "en-us"


def _stated_date(element: LexborNode) -> str:
    stated = element.attrs.get("datetime") or element.attrs.get("content")
    return stated or _before_edit(one_line(element.text(separator=" ")))


def _before_edit(line: str) -> str:
    return "" if is_sentence(line) and not _PUBLISHED.search(line) else _EDITED.split(line)[0]


def _datelines(headline: LexborNode | None, scope: LexborNode) -> Iterator[LexborNode]:
    """Above the headline, and outside the article's own element, a date is that of the visit."""
    is_below = headline is None or scope.tag == "article"
    beside = headline.parent if headline else None
    for element in scope.css(f"h1, h2, h3, {_DATELINES}")[:_MAX_DATELINES]:
        if element.tag in ("h1", "h2", "h3"):
            is_below = is_below or (headline is not None and element.mem_id == headline.mem_id)
            continue
        around = _ancestors(element, scope)
        is_beside = beside is not None and any(node.mem_id == beside.mem_id for node in around)
        says_published = _PUBLISHED.search(element.attrs.get("class") or "")
        if (is_below or is_beside or says_published) and not _is_labelled_as_edit(element):
            site_wide = () if is_beside or scope.tag == "article" else ("header", "footer")
            if not any(_dates_other_things(node, site_wide) for node in around):
                yield element


def _place(element: LexborNode) -> tuple[str | None, ...]:
    nodes = (element, element.parent or element)
    return tuple(name for node in nodes for name in (node.tag, node.attrs.get("class")))


def _ancestors(element: LexborNode, scope: LexborNode) -> list[LexborNode]:
    """From the element itself up to the scope, which is left out."""
    nodes = [element]
    while (parent := nodes[-1].parent) and scope.mem_id not in (parent.mem_id, element.mem_id):
        nodes.append(parent)
    return nodes


def _is_labelled_as_edit(element: LexborNode) -> bool:
    before = element.prev.text()[-20:] if element.prev else ""
    label = f"{before} {element.attrs.get('class')} {element.attrs.get('itemprop')}"
    return bool(_EDITED.search(label)) and not _PUBLISHED.search(label)


def _dates_other_things(node: LexborNode, site_wide: tuple[str, ...]) -> bool:
    names = f"{node.attrs.get('class')} {node.id}"
    is_in_prose = (
        node.tag == "p" and is_sentence(node.text()) and not _PUBLISHED.search(node.text())
    )
    return (
        node.tag in ("nav", "aside", *site_wide) or is_in_prose or bool(_OTHER_DATE.search(names))
    )


def _lines_by_headline(title: str, body: Body) -> Iterator[str]:
    """Those between the headline and the prose, and in an article's own element those above it."""
    lines = [block.text for block in body.surroundings()]
    if title not in lines:
        return
    start = 0 if body.scope.tag == "article" else lines.index(title)
    prose = 0
    for line in lines[start : lines.index(title) + _LINES_UNDER_HEADLINE]:
        # One sentence may be the summary, which often stands above the date.
        prose += is_sentence(line)
        if prose < 2 and line != title:
            yield line
