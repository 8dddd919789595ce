"""Google News RSS: headlines whose links are opaque, so each is looked up at its publisher."""

import asyncio
from datetime import timedelta
from typing import Any

from msgspec.structs import replace

from crawler.collection import Collection
from crawler.judging import Verdict, is_far_outside
from crawler.listings.headlines import headline_key, publisher_headlines
from crawler.network.errors import require_success
from crawler.pages.feeds import Entry, parse_feed
from crawler.search.spider import SERVICE_MANNERS, ArchiveSpider, first_and_last_day
from crawler.search.sweep import Archive, Hits
from crawler.search.translation import Dialect
from pipeline.urls import content_id
from store.crawl_state import Span
from store.outcomes import Lead

_UNRESOLVED = "its headline is in none of its publisher's feeds or sitemaps"
_DAY = timedelta(days=1)


class GoogleNewsSpider(ArchiveSpider):
    name = "google-news"
    dialect = Dialect(not_=" -", longest_query=300)
    archive = Archive(delay=_DAY, page_size=100)
    # Its robots.txt disallows the feed, which is read under its own personal-use terms.
    manners = replace(SERVICE_MANNERS, obey_robots=False, gap_seconds=2)

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._publishers: dict[str, asyncio.Task[dict[str, str]]] = {}

    async def collect(self, run: Collection) -> None:
        try:
            await super().collect(run)
        finally:
            if count := sum(each.reason == _UNRESOLVED for each in run.ledger.findings.values()):
                run.note_gap(f"{count} unresolved: not found at the publisher by headline")

    async def search(self, run: Collection, text: str, span: Span, finest: bool) -> Hits:
        first, last = first_and_last_day(span)
        # Whether its boundary days count is not known, so they lie outside the span.
        query = f"{text} after:{first - _DAY} before:{last + _DAY}"
        parameters = {"q": query, "hl": "en-US", "gl": "US", "ceid": "US:en"}
        reply = await self.ask(run, run.settings.google_news_url, "/rss/search", parameters)
        entries = parse_feed(require_success(reply).body, reply.url).entries
        await asyncio.gather(*(self._trace(run, entry) for entry in entries))
        return Hits(len(entries), complete=len(entries) < self.archive.page_size)

    async def _trace(self, run: Collection, entry: Entry) -> None:
        headline = headline_key(entry.title.removesuffix(f" - {entry.source}"))
        # Old items lose their time of day, so only the day is believed.
        day = entry.published[:10] if entry.published else None
        key = content_id(entry.source_url or "", headline)
        lead = Lead(
            key=key, url=entry.url, has_page=False, published=day, date_origin="google-news"
        )
        earlier = run.ledger.findings.get(key)
        if earlier and earlier.lead.has_page:
            run.offer([earlier.lead])
        elif is_far_outside(lead, run.days):
            run.offer([lead])
        elif url := (await self._headlines(run, entry.source_url)).get(headline):
            run.offer([replace(lead, url=url, has_page=True)])
        else:
            run.record([Verdict(lead, "failed", _UNRESOLVED, lasting=True)])

    async def _headlines(self, run: Collection, home: str | None) -> dict[str, str]:
        if home is None:
            return {}
        if home not in self._publishers:
            self._publishers[home] = asyncio.create_task(publisher_headlines(run, home))
        return await self._publishers[home]
