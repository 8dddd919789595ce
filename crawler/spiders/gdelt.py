"""GDELT DOC 2.0: links to world news since 2017. Long refusals are its normal state."""

import re
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from crawler.collection import Collection
from crawler.network.errors import FetchError, LastingError, require_success
from crawler.reach import within
from crawler.search.spider import SERVICE_MANNERS, ArchiveSpider
from crawler.search.sweep import Archive, Hits
from crawler.search.translation import Dialect
from pipeline.urls import article_id
from store.crawl_state import Span
from store.outcomes import Lead
from store.page_cache import Reply

# The addresses are all that is needed, and they survive the broken escapes and bare quotation
# marks that GDELT leaves in titles. Its `seendate` is no date of publication.
_URL = re.compile(r'[{,]\s*"url"\s*:\s*("[^"]*")')
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\(/)")


def _refuses(reply: Reply) -> bool:
    body = reply.body.strip()
    if reply.status != 200:
        return reply.status in (429, 503)
    return not body.startswith(b"{") and (body[:1] in (b"", b"<") or b"5 seconds" in body)


class GdeltSpider(ArchiveSpider):
    name = "gdelt"
    dialect = Dialect(not_=" -", shortest_word=3, longest_query=200)
    archive = Archive(
        first_day=datetime(2017, 1, 1, tzinfo=UTC),
        finest=timedelta(hours=1),
        delay=timedelta(hours=2),
        page_size=250,
    )
    # It has no robots.txt, and asking for one would count against the limit.
    manners = replace(SERVICE_MANNERS, obey_robots=False, gap_seconds=5, refuses=_refuses)

    async def collect(self, run: Collection) -> None:
        for span in within(run.window, [Span(run.window.start, self.archive.first_day)]):
            run.note_gap("GDELT's archive starts on 2017-01-01", span)
        if run.window.end > self.archive.first_day:
            await super().collect(run)

    def span_to_search(self, run: Collection) -> Span:
        """It files a page under the time when it saw it, which is a little after publication."""
        return Span(run.window.start, min(run.window.end + self.archive.delay, run.now))

    async def search(self, run: Collection, text: str, span: Span, finest: bool) -> Hits:
        language = run.settings.gdelt_language
        end = min(span.end, run.now)
        parameters = {
            "query": text if language == "any" else f"{text} sourcelang:{language}",
            "mode": "artlist",
            "format": "json",
            "maxrecords": self.archive.page_size,
            "sort": "datedesc",
            "startdatetime": f"{min(span.start, end - self.archive.finest):%Y%m%d%H%M%S}",
            "enddatetime": f"{end:%Y%m%d%H%M%S}",
        }
        reply = await self.ask(run, run.settings.gdelt_url, "/api/v2/doc/doc", parameters)
        urls = listed_urls(require_success(reply).body)
        run.offer(Lead(key=article_id(url), url=url) for url in urls)
        return Hits(len(urls), complete=len(urls) < self.archive.page_size)


def listed_urls(body: bytes) -> list[str]:
    text = body.decode("utf-8-sig", errors="replace").strip()
    if not text.startswith("{"):
        raise LastingError(f"GDELT refused the search: {text[:200]}")
    if not text.endswith("}"):
        raise FetchError("GDELT's reply was cut short")
    return [_ESCAPE.sub(_unescaped, quoted[1:-1]) for quoted in _URL.findall(text)]


def _unescaped(escape: re.Match[str]) -> str:
    return escape[2] or chr(int(escape[1], 16)).encode(errors="replace").decode()
