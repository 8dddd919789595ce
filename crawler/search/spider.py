"""What the spiders of search services share."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from typing import ClassVar
from urllib.parse import quote, urlencode

from crawler.collection import Collection
from crawler.network.fetcher import Manners
from crawler.reach import INSTANT
from crawler.search.sweep import Archive, Hits, Sweep, all_of
from crawler.search.translation import Dialect, translate
from crawler.spiders.base import CollectorSpider
from pipeline.query import parse_query
from store.crawl_state import Span
from store.page_cache import Reply


def is_block(reply: Reply) -> bool:
    """A refusal, or a web page in place of the results."""
    is_page = reply.body[:200].lstrip().lower().startswith((b"<!doctype html", b"<html"))
    return reply.status in (429, 503) or (reply.status == 200 and is_page)


# Searches are slow, and a service's refusals are waited out for as long as the run may wait.
SERVICE_MANNERS = Manners(
    slowness=2, refuses=is_block, first_backoff_seconds=10, max_refusals=10_000
)


class ServiceSpider(CollectorSpider):
    dialect: ClassVar[Dialect]
    manners: ClassVar[Manners] = SERVICE_MANNERS

    def translated(self, run: Collection) -> list[str]:
        translation = translate(parse_query(run.topic.query), self.dialect)
        if not translation.finds_all:
            run.note_gap("it cannot search for word*, so it was asked for the bare word")
        return translation.searches

    async def ask(
        self, run: Collection, base_url: str, path: str, parameters: Mapping[str, object]
    ) -> Reply:
        url = f"{base_url.rstrip('/')}{path}?{urlencode(parameters, quote_via=quote)}"
        return await run.web.fetcher.fetch(url, self.manners)


class ArchiveSpider(ServiceSpider):
    """For a service that can be asked about past days."""

    archive: ClassVar[Archive]

    async def search(self, run: Collection, text: str, span: Span, finest: bool) -> Hits:
        """Offers what it finds. `finest` says that the span cannot be split any further."""
        raise NotImplementedError

    def span_to_search(self, run: Collection) -> Span:
        return run.window

    async def collect(self, run: Collection) -> None:
        search = all_of(self.translated(run), partial(self.search, run))
        await Sweep(run, self.archive, self.span_to_search(run)).search_with(search)


def first_and_last_day(span: Span) -> tuple[date, date]:
    return span.start.date(), (span.end - INSTANT).date()
