"""When a page was published, and where on the page that was read."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from crawler.pages.body import Body
from crawler.pages.datelines import EDITED, datelines, stated_date
from crawler.pages.dates import parse_published
from crawler.pages.metadata import Metadata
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
    yield from _declared(metadata)
    for element in body.scope.css('[itemprop~="datePublished"], time[pubdate]')[:1]:
        yield stated_date(element), "microdata"
    for address in (url, metadata.url):
        if found := _IN_URL.search(address.partition("?")[0]):
            year, month, day = filter(None, found.groups())
            yield f"{day} {month} {year}" if month.isalpha() else f"{year}-{month}-{day}", "url"
    for text in datelines(body, metadata.headline, metadata.title):
        yield text, "dateline"


def _declared(metadata: Metadata) -> Iterator[tuple[str, str]]:
    yield text_of(metadata.article, "datePublished"), "json-ld"
    for name in _META_NAMES:
        yield metadata.tags.get(name, ""), "meta"
    for item in metadata.items:
        if not _NOT_THE_PAGE.intersection(types_of(item)):
            yield text_of(item, "datePublished", "dateCreated", "uploadDate"), "json-ld"
    for name, content in metadata.tags.items():
        if _META_NAME.search(name) and not EDITED.search(name):
            yield content, "meta"


def _writes_day_first(language: str) -> bool | None:
    """Plain "en" is used on both sides of the Atlantic."""
    return None if language in ("", "en") else language != "en-us"
