"""A site's sitemaps: news sitemaps, ordinary ones, and the indexes that list them."""

import gzip
import io
import re
import zlib
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from msgspec import Struct

from crawler.collection import Collection
from crawler.judging import DATE_MARGIN
from crawler.links import is_same_site
from crawler.listings.discovery import UNREADABLE
from crawler.listings.xml import parse_xml, text_at
from crawler.network.errors import FetchError
from crawler.network.limits import LISTING_BYTES, MEGABYTE
from crawler.pages.dates import parse_published
from crawler.reach import moment_of
from pipeline.errors import InputError
from pipeline.urls import public_url, resolve_link

# The protocol allows one index. Sites also nest indexes by year and by month.
MAX_INDEX_DEPTH = 3
_USUAL_PATHS = (
    *("/news-sitemap.xml", "/sitemap-news.xml", "/sitemap_news.xml"),
    *("/sitemap.xml", "/sitemap_index.xml", "/sitemap.xml.gz"),
)
_NEWS = "{http://www.google.com/schemas/sitemap-news/0.9}"
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.{0,2048}?]]>)|&(?!#?\w+;)", re.DOTALL)


class SitemapEntry(NamedTuple):
    url: str
    # The last edit, which can be years after publication but never before it.
    modified: str | None
    # These two are in news sitemaps only.
    published: str | None
    title: str


class Sitemaps(Struct):
    entries: list[SitemapEntry] = []
    # Whether some were left unread because they end before the window starts.
    has_older: bool = False
    # Why others were left unread.
    problems: list[str] = []


def parse_sitemap(body: bytes, url: str) -> tuple[list[SitemapEntry], list[SitemapEntry]]:
    """The pages that it lists, and the further sitemaps."""
    # lxml would drop a bare & from an address, and with it the name of a parameter.
    root = parse_xml(_BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", _unpacked(body)))
    if not str(root.tag).endswith(("urlset", "sitemapindex")):
        raise InputError("it is not a sitemap")
    entries = [
        SitemapEntry(
            target,
            parse_published(text_at(child, "{*}lastmod")),
            parse_published(text_at(child, f"{_NEWS}news/{_NEWS}publication_date")),
            text_at(child, f"{_NEWS}news/{_NEWS}title"),
        )
        for child in root.iterchildren("{*}url", "{*}sitemap")
        if (target := resolve_link(url, text_at(child, "{*}loc")))
    ]
    return (entries, []) if str(root.tag).endswith("urlset") else ([], entries)


async def read_sitemaps(run: Collection, home: str, max_files: int) -> Sitemaps:
    """Those in robots.txt, else those at the usual paths. The likeliest are read first."""
    found = Sitemaps()
    try:
        named = await run.web.fetcher.sitemaps_in_robots(home)
    except FetchError:
        return found
    guessed = [] if named else [urljoin(home, path) for path in _USUAL_PATHS]
    depths = dict.fromkeys(filter(None, (resolve_link(home, url) for url in named + guessed)), 0)
    waiting, files = list(depths), 0
    while waiting and files < max_files:
        waiting.sort(key=lambda url: _unlikeliness(url, run))
        url = waiting.pop(0)
        try:
            reply = await run.web.poll(url)
            pages, children = parse_sitemap(reply.body, reply.url)
        except UNREADABLE as error:
            if url not in guessed:
                files += 1
                found.problems.append(f"the sitemap {public_url(url)} was not read: {error}")
            continue
        files += 1
        found.entries += (page for page in pages if is_same_site(page.url, home))
        for child in children:
            if predates_window(child, run):
                found.has_older = True
            elif child.url not in depths and depths[url] < MAX_INDEX_DEPTH:
                depths[child.url] = depths[url] + 1
                waiting.append(child.url)
    if waiting:
        found.problems.append(f"capped: only {max_files} of its sitemaps were read")
    return found


def predates_window(entry: SitemapEntry, run: Collection) -> bool:
    stated = entry.published or entry.modified
    return stated is not None and run.window.start - moment_of(stated) > DATE_MARGIN


def _unlikeliness(url: str, run: Collection) -> tuple[bool, bool]:
    """Last come the sitemaps named for other years than the window's, first the news sitemaps."""
    years = [int(year) for year in _YEAR.findall(urlsplit(url).path + urlsplit(url).query)]
    in_window = any(run.window.start.year <= year <= run.window.end.year for year in years)
    return bool(years) and not in_window, "news" not in urlsplit(url).path


def _unpacked(body: bytes) -> bytes:
    """A file named .gz may arrive already unpacked, so its first bytes decide."""
    if not body.startswith(b"\x1f\x8b"):
        return body
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(body)).read(LISTING_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("it could not be decompressed") from error
    if len(unpacked) > LISTING_BYTES:
        raise InputError(f"it is larger than {LISTING_BYTES // MEGABYTE} MB")
    return unpacked
