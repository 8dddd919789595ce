"""When a page was published, and where on the page that was read."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawler.pages.dates import parse_published
from crawler.pages.markup import one_line
from crawler.pages.metadata import Metadata
from crawler.pages.schema_org import text_of, types_of

# The usual tags first. Any other whose name speaks of publishing or creation is tried after them.
_META_NAMES = ("article:published_time", "datepublished", "citation_publication_date")
_META_NAME = re.compile(
    r"pub(?:lish(?:ed)?|lication)?[-_.:]?(?:date|time|at|on)|published$|date[-_.]?(?:pub|created)"
    r"|(?:^|[.:])(?:date|created|issued)$|(?:creation|display|release|post|article)[-_.]?date"
)
# A whole day only: in /2019/05/123456 the digits after the month are an article's number.
_IN_URL = re.compile(
    r"(?<![\da-z])(?P<year>(?:19|20)\d\d)"
    r"(?:(?P<gap>[/_-])(?P<month>\d\d?|[a-z]{3})(?P=gap)(?P<day>\d\d)(?![\da-z])"
    r"|(?P<short_month>\d\d)/?(?P<short_day>\d\d)(?=/))"
)
_DATELINES = (
    "time, [class*=date i], [class*=publish i], [class*=posted i], [class*=byline i],"
    "[class*=time i], [class*=meta i], [id*=date i]"
)
# Dates of other things: a later edit, a comment, a teaser, or the clock in the masthead.
_OTHER_DATE = re.compile(
    r"updat|modif|comment|related|recommend|popular|teaser|widget|today|current|clock|masthead",
    re.IGNORECASE,
)
_NOT_THE_ARTICLE = ("nav", "aside")
# An element with more text than this is not a dateline.
_MAX_DATELINE_LENGTH = 200
_MAX_DATELINES = 30


class PageDate(NamedTuple):
    published: str
    origin: str


def declared_date(tree: LexborHTMLParser, metadata: Metadata, url: str) -> PageDate | None:
    """From the most trustworthy place that has a date which is not in the future."""
    # Somewhere on earth it is already tomorrow.
    latest = f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%d}"
    for text, origin in _candidates(tree, metadata, url):
        published = parse_published(text)
        if published and published < latest:
            return PageDate(published, origin)
    return None


def _candidates(tree: LexborHTMLParser, metadata: Metadata, url: str) -> Iterator[tuple[str, str]]:
    yield text_of(metadata.article, "datePublished"), "json-ld"
    for name in _META_NAMES:
        yield metadata.tags.get(name, ""), "meta"
    for item in metadata.items:
        if not {"Comment", "Review", "ImageObject", "WebSite"}.intersection(types_of(item)):
            yield text_of(item, "datePublished", "dateCreated"), "json-ld"
    for name, content in metadata.tags.items():
        if _META_NAME.search(name):
            yield content, "meta"
    if element := tree.css_first('[itemprop~="datePublished"], time[pubdate]'):
        yield _stated_date(element), "microdata"
    for address in (url, metadata.url):
        if found := _IN_URL.search(address.partition("?")[0]):
            yield _day_in_url(found), "url"
    for element in tree.css(_DATELINES)[:_MAX_DATELINES]:
        if _dates_this_article(element):
            yield _stated_date(element), "dateline"


def _day_in_url(found: re.Match[str]) -> str:
    month, day = found["month"] or found["short_month"], found["day"] or found["short_day"]
    return f"{day} {month} {found['year']}" if month.isalpha() else f"{found['year']}-{month}-{day}"


def _stated_date(element: LexborNode) -> str:
    stated = element.attrs.get("datetime") or element.attrs.get("content")
    return stated or one_line(element.text(separator=" "))


def _dates_this_article(element: LexborNode) -> bool:
    node: LexborNode | None = element
    for _ in range(4):
        if node is None or node.tag == "body":
            break
        if node.tag in _NOT_THE_ARTICLE or _OTHER_DATE.search(node.attrs.get("class") or ""):
            return False
        node = node.parent
    return True
