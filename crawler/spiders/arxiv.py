"""Abstracts from the arXiv API."""

import re
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from crawler.collection import Collection
from crawler.listings.xml import Element, parse_xml, text_at
from crawler.network.errors import FetchError, LastingError, require_success
from crawler.reach import INSTANT
from crawler.search.paging import Results, abstract_lead, read_pages
from crawler.search.spider import SERVICE_MANNERS, ArchiveSpider, is_block
from crawler.search.sweep import Archive, Hits
from crawler.search.translation import Dialect
from store.crawl_state import Span
from store.outcomes import Lead
from store.page_cache import Reply

# It now and then sends an empty page in the middle of the results.
_TRIES_FOR_AN_EMPTY_PAGE = 4


def _refuses(reply: Reply) -> bool:
    return is_block(reply) or reply.body[:40].lower().startswith(b"rate exceeded")


class ArxivSpider(ArchiveSpider):
    name = "arxiv"
    dialect = Dialect(and_=" AND ", term="all:{0}")
    # A paper appears some days after it is submitted.
    archive = Archive(
        first_day=datetime(1986, 1, 1, tzinfo=UTC), delay=timedelta(days=7), page_size=500
    )
    # Its robots.txt disallows everything, but its terms send programs to this API, at this pace.
    manners = replace(SERVICE_MANNERS, obey_robots=False, gap_seconds=3, refuses=_refuses)

    async def search(self, run: Collection, text: str, span: Span, finest: bool) -> Hits:
        submitted = f"[{span.start:%Y%m%d%H%M} TO {span.end - INSTANT:%Y%m%d%H%M}]"

        async def fetch(cursor: str | None) -> Results:
            start = int(cursor or 0)
            parameters = {
                "search_query": f"{text} AND submittedDate:{submitted}",
                "start": start,
                "max_results": self.archive.page_size,
                "sortBy": "submittedDate",
                "sortOrder": "ascending",
            }
            for _ in range(_TRIES_FOR_AN_EMPTY_PAGE):
                reply = await self.ask(run, run.settings.arxiv_url, "/api/query", parameters)
                total, leads = read_results(reply)
                if leads or total == start == 0:
                    return Results(total, leads, str(start + len(leads)))
            raise FetchError("arXiv keeps sending an empty page in the middle of its results")

        return await read_pages(run, fetch, finest=finest)


def read_results(reply: Reply) -> tuple[int, list[Lead]]:
    feed = parse_xml(reply.body if reply.status == 400 else require_success(reply).body)
    entries = feed.findall("{*}entry")
    # An error comes dressed as a paper.
    if entries and "/api/errors" in text_at(entries[0], "{*}id"):
        raise LastingError(f"arXiv refused the search: {text_at(entries[0], '{*}summary')[:200]}")
    require_success(reply)
    return int(text_at(feed, "{*}totalResults")), [_lead(entry) for entry in entries]


def _lead(entry: Element) -> Lead:
    return abstract_lead(
        "arxiv",
        # Without its version, so that a revised paper stays one article.
        re.sub(r"v\d+$", "", text_at(entry, "{*}id")),
        title=text_at(entry, "{*}title"),
        text=text_at(entry, "{*}summary"),
        day=text_at(entry, "{*}published"),
        author=", ".join(text_at(author, "{*}name") for author in entry.findall("{*}author")),
    )
