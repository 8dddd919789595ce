"""One sitemap, news sitemap or sitemap index as a list of entries."""

import gzip
import io
import re
import zlib
from typing import NamedTuple

from crawler.listings.xml import parse_xml, text_at
from crawler.network.limits import LISTING_BYTES, MEGABYTE
from crawler.pages.dates import parse_published
from pipeline.errors import InputError
from pipeline.urls import resolve_link

_NEWS = "{http://www.google.com/schemas/sitemap-news/0.9}"
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.{0,2048}?]]>)|&(?!#?\w+;)", re.DOTALL)


class SitemapEntry(NamedTuple):
    url: str
    # The last edit, which can be years after publication but never before it.
    modified: str | None
    # These two are in news sitemaps only.
    published: str | None
    title: str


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
