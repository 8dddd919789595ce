"""Reading the pages of results of a service that sends whole texts."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import msgspec

from crawler.collection import Collection
from crawler.network.errors import FetchError
from crawler.pages.dates import parse_published
from crawler.search.sweep import Hits
from pipeline.records.article import Article
from pipeline.urls import article_id, outlet
from store.outcomes import Lead

T = TypeVar("T")

# Above this a stretch is split, which keeps small the work that an interruption throws away.
RESULTS_IN_A_STRETCH = 2000
# For a stretch that cannot be split. Services grow unreliable deeper than this.
DEEPEST_RESULT = 10_000


class Results(NamedTuple):
    total: int
    leads: list[Lead]
    # What to ask for next, if anything.
    cursor: str | None


async def read_pages(
    run: Collection, fetch: Callable[[str | None], Awaitable[Results]], *, finest: bool
) -> Hits:
    """`fetch` is given None for the first page."""
    cursor, count = None, 0
    while True:
        results = await fetch(cursor)
        run.offer(results.leads)
        count += len(results.leads)
        if results.cursor in (None, cursor) or not results.leads or count >= results.total:
            return Hits(results.total, complete=True)
        if count >= DEEPEST_RESULT or (results.total > RESULTS_IN_A_STRETCH and not finest):
            return Hits(results.total, complete=False)
        cursor = results.cursor


def decode_json(body: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(body.decode("utf-8-sig", errors="replace"), type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise FetchError(f"its reply is not the JSON that was expected: {error}") from error


def abstract_lead(
    service: str, url: str, *, title: str, text: str, day: str, author: str, journal: str = ""
) -> Lead:
    published = parse_published(day)
    article = Article(
        id=article_id(url),
        text=text,
        title=title,
        url=url,
        source=journal or outlet(url),
        published=published,
        date_origin=published and service,
        author=author or None,
        kind="abstract",
    )
    return Lead(key=article.id, url=url, has_page=False, published=published, article=article)
