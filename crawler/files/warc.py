"""WARC archives. The dates of their records are times of fetching, so they date no article."""

from typing import BinaryIO

from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

from crawler.files.contents import Reading
from crawler.pages.extract import NotArticle, extract_page
from crawler.pages.limits import MAX_PAGE_BYTES
from pipeline.errors import InputError
from pipeline.records.article import Article

_PAGE_TYPES = ("", "text/html", "application/xhtml+xml")
_MAX_HEADER_BYTES = 32 << 10


def read_warc(stream: BinaryIO, reading: Reading) -> None:
    """Record by record, so that an archive may be of any size."""
    number = 0
    try:
        for number, record in enumerate(ArchiveIterator(stream, parse_http=False), 1):
            url = (record.headers.get("WARC-Target-URI") or "").strip("<>")
            page = _page_in(record, url)
            if isinstance(page, NotArticle):
                reading.skip(number, f"{url} is not an article: {page.reason}")
            elif page:
                reading.keep(number, page)
    except (OSError, ValueError) as error:
        if not number:
            raise InputError(f"the WARC data is damaged: {error}") from error
        reading.skip(number + 1, f"the rest of the archive is damaged: {error}")


def _page_in(record: WarcRecord, url: str) -> Article | NotArticle | None:
    """None for requests, images and whatever else an archive holds beside its pages."""
    if record.record_type not in (WarcRecordType.response, WarcRecordType.resource):
        return None
    wanted = min(record.content_length, MAX_PAGE_BYTES + _MAX_HEADER_BYTES)
    block = record.reader.read(wanted)
    if len(block) < wanted:
        return NotArticle("the archive ends in the middle of it")
    # A copy, because a failure to unpack a body would derail the archive's own stream.
    response = WarcRecord()
    response.set_bytes_content(block)
    response.is_http = record.is_http
    try:
        response.parse_http(auto_decode="all", quirks_mode=True)
        media_type = (
            response.http_content_type if record.is_http else record.headers.get("Content-Type")
        )
        if (media_type or "").partition(";")[0].strip().lower() not in _PAGE_TYPES:
            return None
        if record.is_http and (status := response.http_headers.status_code) != 200:
            return NotArticle(f"status {status}")
        body = response.reader.read(MAX_PAGE_BYTES + 1)
    except (OSError, ValueError) as error:
        return NotArticle(f"it cannot be unpacked: {error}")
    return extract_page(body, url, encoding=response.http_charset)
