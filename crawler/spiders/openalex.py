"""Abstracts from OpenAlex. Without a key it answers about a hundred searches a day."""

from datetime import timedelta

from msgspec import Struct
from msgspec.structs import replace

from crawler.collection import Collection
from crawler.network.errors import require_success
from crawler.pages.markup import html_text, one_line
from crawler.search.paging import Results, abstract_lead, decode_json, read_pages
from crawler.search.spider import SERVICE_MANNERS, ArchiveSpider, first_and_last_day
from crawler.search.sweep import Archive, Hits
from crawler.search.translation import Dialect
from store.crawl_state import Span
from store.outcomes import Lead


class _Named(Struct):
    display_name: str | None = None


class _Authorship(Struct):
    author: _Named | None = None


class _Location(Struct):
    source: _Named | None = None


class _Work(Struct):
    id: str
    doi: str | None = None
    title: str | None = None
    publication_date: str | None = None
    # From each word to its positions.
    abstract_inverted_index: dict[str, list[int]] | None = None
    authorships: list[_Authorship] = []
    primary_location: _Location | None = None


class _Meta(Struct):
    count: int
    next_cursor: str | None = None


class _Answer(Struct):
    meta: _Meta
    results: list[_Work]


class OpenAlexSpider(ArchiveSpider):
    name = "openalex"
    dialect = Dialect(and_=" AND ")
    archive = Archive(delay=timedelta(days=14), page_size=100)
    manners = replace(SERVICE_MANNERS, gap_seconds=0.2, first_backoff_seconds=2)

    async def search(self, run: Collection, text: str, span: Span, finest: bool) -> Hits:
        first, last = first_and_last_day(span)
        days = f"from_publication_date:{first},to_publication_date:{last}"
        key = {"api_key": run.settings.openalex_key} if run.settings.openalex_key else {}

        async def fetch(cursor: str | None) -> Results:
            parameters = {
                # Its plain search also matches whole papers, which would waste the day's budget.
                "filter": f"title_and_abstract.search:{text},{days}",
                "per-page": self.archive.page_size,
                "cursor": cursor or "*",
            }
            reply = await self.ask(run, run.settings.openalex_url, "/works", parameters | key)
            return read_results(require_success(reply).body)

        return await read_pages(run, fetch, finest=finest)


def read_results(body: bytes) -> Results:
    answer = decode_json(body, _Answer)
    return Results(answer.meta.count, list(map(_lead, answer.results)), answer.meta.next_cursor)


def _lead(work: _Work) -> Lead:
    index = work.abstract_inverted_index or {}
    placed = sorted((place, word) for word, places in index.items() for place in places)
    authors = (each.author.display_name for each in work.authorships if each.author)
    journal = work.primary_location.source if work.primary_location else None
    return abstract_lead(
        "openalex",
        work.doi or work.id,
        title=one_line(html_text(work.title or "")),
        text=" ".join(word for _, word in placed),
        day=work.publication_date or "",
        author=", ".join(filter(None, authors)),
        journal=journal.display_name or "" if journal else "",
    )
