"""Finding a site's sitemaps, and reading those that can hold the window's articles."""

import re
from heapq import heappop, heappush
from urllib.parse import urljoin, urlsplit

from msgspec import Struct

from crawler.collection import Collection
from crawler.judging import DATE_MARGIN
from crawler.links import is_same_site
from crawler.listings.sitemap_format import SitemapEntry, parse_sitemap
from crawler.network.errors import UNREADABLE, FetchError
from crawler.reach import moment_of
from pipeline.urls import public_url, resolve_link
from store.crawl_state import Span

# The protocol allows one index. Sites also nest indexes by year and by month.
MAX_INDEX_DEPTH = 3
_USUAL_PATHS = (
    *("/news-sitemap.xml", "/sitemap-news.xml", "/sitemap_news.xml"),
    *("/sitemap.xml", "/sitemap_index.xml", "/sitemap.xml.gz"),
)
# Only a year with its month is taken for a date: a bare 2019 may be a serial number or a subject.
_MONTH_OF_PAGE = re.compile(r"/(?P<year>(?:19|20)\d\d)[/-](?P<month>0[1-9]|1[0-2])[/-]")
_MONTH_OF_SITEMAP = re.compile(
    r"(?<!\d)(?P<year>(?:19|20)\d\d)(?:\D{0,8}?(?P<month>0[1-9]|1[0-2])(?:\d\d)?)?(?!\d)"
)


class Sitemaps(Struct):
    entries: list[SitemapEntry] = []
    # Whether some were left unread because they end before the window starts.
    has_older: bool = False
    # Why others were left unread.
    problems: list[str] = []


async def read_sitemaps(run: Collection, home: str, max_files: int) -> Sitemaps:
    """Those in robots.txt, else those at the usual paths. The likeliest are read first."""
    found = Sitemaps()
    try:
        named = await run.web.fetcher.sitemaps_in_robots(home)
    except FetchError:
        return found
    guessed = [] if named else [urljoin(home, path) for path in _USUAL_PATHS]
    depths = dict.fromkeys(filter(None, (resolve_link(home, url) for url in named + guessed)), 0)
    waiting = sorted((_unlikeliness(url, run.window), url) for url in depths)
    files = 0
    while waiting and files < max_files:
        _, url = heappop(waiting)
        try:
            pages, children = await run.web.listing(
                url, lambda reply: parse_sitemap(reply.body, reply.url)
            )
        except UNREADABLE as error:
            if url not in guessed:
                files += 1
                found.problems.append(f"the sitemap {public_url(url)} was not read: {error}")
            continue
        files += 1
        found.entries += (page for page in pages if is_same_site(page.url, home))
        for child in children:
            if _is_dated_before(child, run.window):
                found.has_older = True
            elif depths[url] == MAX_INDEX_DEPTH:
                found.problems.append(f"capped: {public_url(url)} nests its indexes too deeply")
                break
            elif child.url not in depths:
                depths[child.url] = depths[url] + 1
                heappush(waiting, (_unlikeliness(child.url, run.window), child.url))
    # Those named for other months are read while there is room, but are not missed.
    if any(months_off == 0 for (months_off, _), _ in waiting):
        found.problems.append(f"capped: only {max_files} of its sitemaps were read")
    return found


def is_before_window(page: SitemapEntry, window: Span) -> bool:
    return _is_dated_before(page, window) or _months_off(_month_of(page), window) < 0


def is_after_window(page: SitemapEntry, window: Span) -> bool:
    return _months_off(_month_of(page), window) > 0


def _is_dated_before(entry: SitemapEntry, window: Span) -> bool:
    stated = entry.published or entry.modified
    return stated is not None and window.start - moment_of(stated) > DATE_MARGIN


def _month_of(page: SitemapEntry) -> re.Match[str] | None:
    return None if page.published else _MONTH_OF_PAGE.search(page.url)


def _months_off(named: re.Match[str] | None, window: Span) -> int:
    """How far a year or month in an address lies before (below 0) or after the window."""
    if named is None:
        return 0
    year = int(named["year"]) * 12
    first, last = (year + int(named["month"] or end) for end in (1, 12))
    start, end = window.start - DATE_MARGIN, window.end + DATE_MARGIN
    return min(last - start.year * 12 - start.month, 0) + max(first - end.year * 12 - end.month, 0)


def _unlikeliness(url: str, window: Span) -> tuple[int, bool]:
    """News sitemaps come first. Last come those named for months far from the window."""
    parts = urlsplit(url)
    named = _MONTH_OF_SITEMAP.search(f"{parts.path}?{parts.query}")
    return abs(_months_off(named, window)), "news" not in parts.path
