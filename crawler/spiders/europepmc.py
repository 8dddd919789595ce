"""Abstracts from Europe PMC."""

from datetime import timedelta

from msgspec import Struct, field

from crawler.collection import Collection
from crawler.network.errors import LastingError, require_success
from crawler.pages.markup import html_text, one_line
from crawler.search.paging import Results, abstract_lead, decode_json, read_pages
from crawler.search.spider import ArchiveSpider, first_and_last_day
from crawler.search.sweep import Archive, Hits
from crawler.search.translation import Dialect
from store.crawl_state import Span
from store.outcomes import Lead

_PATH = "/europepmc/webservices/rest/search"


class _Journal(Struct):
    title: str = ""


class _JournalInfo(Struct):
    journal: _Journal = field(default_factory=_Journal)


class _Paper(Struct, rename="camel"):
    id: str
    source: str
    title: str = ""
    abstract_text: str = ""
    author_string: str = ""
    first_publication_date: str = ""
    journal_info: _JournalInfo = field(default_factory=_JournalInfo)


class _Answer(Struct, rename="camel"):
    hit_count: int | None = None
    next_cursor_mark: str | None = None
    result_list: dict[str, list[_Paper]] = {}
    err_msg: str = "it gave no reason"


class EuropePmcSpider(ArchiveSpider):
    name = "europepmc"
    # Without the fields it would also match whole papers, of which only the abstract is sent.
    dialect = Dialect(and_=" AND ", wildcard="*", term="(TITLE:{0} OR ABSTRACT:{0})")
    archive = Archive(delay=timedelta(days=14), page_size=1000)

    async def search(self, run: Collection, text: str, span: Span, finest: bool) -> Hits:
        first, last = first_and_last_day(span)

        async def fetch(cursor: str | None) -> Results:
            parameters = {
                "query": f"{text} AND FIRST_PDATE:[{first} TO {last}]",
                "format": "json",
                "resultType": "core",
                "pageSize": self.archive.page_size,
                "cursorMark": cursor or "*",
            }
            reply = await self.ask(run, run.settings.europepmc_url, _PATH, parameters)
            return read_results(require_success(reply).body)

        return await read_pages(run, fetch, finest=finest)


def read_results(body: bytes) -> Results:
    answer = decode_json(body, _Answer)
    # It reports errors with status 200.
    if answer.hit_count is None:
        raise LastingError(f"Europe PMC refused the search: {answer.err_msg[:200]}")
    leads = [_lead(paper) for paper in answer.result_list.get("result", [])]
    return Results(answer.hit_count, leads, answer.next_cursor_mark)


def _lead(paper: _Paper) -> Lead:
    return abstract_lead(
        "europepmc",
        f"https://europepmc.org/article/{paper.source}/{paper.id}",
        title=one_line(html_text(paper.title)),
        text=html_text(paper.abstract_text),
        day=paper.first_publication_date,
        author=paper.author_string,
        journal=paper.journal_info.journal.title,
    )
