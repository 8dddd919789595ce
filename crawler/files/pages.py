"""Web pages in files: saved whole, in a cell, or in a WARC archive."""

import io
import re
from pathlib import Path

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType
from msgspec.structs import replace

from crawler.files.contents import Reading
from crawler.pages.extract import NotArticle, extract_page
from crawler.pages.markup import MAX_PAGE_BYTES, html_text
from crawler.pages.reviews import extract_reviews
from pipeline.errors import InputError
from pipeline.records.article import Article

_WHOLE_PAGE = re.compile(r"<(?:!doctype|html|head|body|title|h1|article|nav)\b", re.IGNORECASE)
_PAGE_TYPES = (None, "text/html", "application/xhtml+xml")


def read_page(data: bytes, name: str, encoding: str | None, reading: Reading) -> None:
    """A page that gives no address of its own takes `name` as its id."""
    page = extract_page(data, "", encoding=encoding)
    is_reviewed = b"review" in data.lower() and len(data) <= MAX_PAGE_BYTES
    reviews = extract_reviews(data, "", encoding=encoding)[0] if is_reviewed else []
    # A single review is the markup of a critic's article.
    if len(reviews) > 1 or (reviews and isinstance(page, NotArticle)):
        for review in reviews:
            reading.keep(None, review)
    elif isinstance(page, NotArticle):
        reading.skip(None, f"not an article: {page.reason}")
    else:
        reading.keep(None, page if page.url else replace(page, id=name))


def cell_page(html: str, url: str, line: int, reading: Reading) -> Article | None:
    """The cell may hold a whole page, or just an article's own paragraphs."""
    is_page = len(html) > MAX_PAGE_BYTES or _WHOLE_PAGE.search(html)
    if not is_page and (text := html_text(html)):
        return Article(id="", text=text)
    page = extract_page(html, url)
    if isinstance(page, NotArticle):
        reading.skip(line, f"not an article: {page.reason}")
        return None
    return page if url else replace(page, id="")


def read_warc(source: Path | bytes, reading: Reading) -> None:
    """Its records' dates are times of fetching, so they date no article."""
    number = 0
    with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as stream:
        try:
            for number, record in enumerate(ArchiveIterator(stream, parse_http=False), 1):
                _read_record(record, number, reading)
        except (OSError, ValueError) as error:
            if not reading.found:
                raise InputError(f"the WARC data is damaged: {error}") from error
            reading.skip(number + 1, f"the rest of the archive is damaged: {error}")


def _read_record(record: WarcRecord, number: int, reading: Reading) -> None:
    url = (record.headers.get("WARC-Target-URI") or "").strip("<>")
    try:
        body = _page_in(record)
    except (OSError, ValueError) as error:
        reading.skip(number, f"{url} cannot be unpacked: {error}")
        return
    if body is None:
        return
    status = record.http_headers.status_code if record.is_http else 200
    if status != 200:
        reading.skip(number, f"{url} answered with status {status}")
        return
    page = extract_page(body, url, encoding=record.http_charset)
    if isinstance(page, NotArticle):
        reading.skip(number, f"{url} is not an article: {page.reason}")
    else:
        reading.keep(number, page)


def _page_in(record: WarcRecord) -> bytes | None:
    """None for requests, images and whatever else an archive holds beside its pages."""
    if record.record_type not in (WarcRecordType.response, WarcRecordType.resource):
        return None
    if record.is_http:
        record.parse_http(auto_decode="all", quirks_mode=True)
    media_type = record.http_content_type if record.is_http else record.headers.get("Content-Type")
    if (media_type and media_type.partition(";")[0].strip().lower()) not in _PAGE_TYPES:
        return None
    return record.reader.read(MAX_PAGE_BYTES + 1)
