"""From a fetched page to an article, or to the reason why it is none."""

from msgspec import Struct

from crawler.pages.body import find_body
from crawler.pages.markup import MAX_PAGE_BYTES, NOT_TEXT, parse_html
from crawler.pages.metadata import Metadata
from crawler.pages.page_date import find_date
from crawler.pages.paragraphs import own_paragraphs, without_notices
from crawler.pages.verdict import find_fault
from pipeline.records.article import Article
from pipeline.urls import article_id, content_id, outlet


class NotArticle(Struct, frozen=True):
    reason: str


def extract_page(
    body: bytes | str, url: str, *, encoding: str | None = None
) -> Article | NotArticle:
    """`encoding` is the one in the HTTP header, if that names any. `url` may be empty."""
    if len(body) > MAX_PAGE_BYTES:
        return NotArticle(f"over the limit of {MAX_PAGE_BYTES >> 20} MB")
    tree = parse_html(body, encoding)
    metadata = Metadata(tree, url)
    tree.strip_tags(list(NOT_TEXT))
    found = find_body(tree, metadata.headline, metadata.url)
    if found is None:
        return NotArticle("no article text")
    dated = find_date(metadata, found, url)
    paragraphs = own_paragraphs(found.blocks, metadata.title)
    if fault := find_fault(found, paragraphs, metadata, dated is not None):
        return NotArticle(fault)
    text = "\n\n".join(block.text for block in without_notices(paragraphs))
    return Article(
        id=article_id(metadata.url) if metadata.url else content_id(text),
        text=text,
        title=metadata.title,
        url=metadata.url or None,
        source=metadata.site_name or outlet(metadata.url),
        published=dated.published if dated else None,
        date_origin=dated.origin if dated else None,
        author=metadata.author,
    )
