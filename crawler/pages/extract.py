"""From a fetched page to an article, or to the reason why it is none."""

import re

from msgspec import Struct

from crawler.pages.body import find_body
from crawler.pages.markup import NOT_TEXT, html_text, parse_html
from crawler.pages.metadata import Metadata
from crawler.pages.page_date import find_date
from crawler.pages.paragraphs import own_paragraphs, without_notices
from crawler.pages.schema_org import text_of
from crawler.pages.verdict import NO_TEXT, find_fault
from pipeline.errors import InputError
from pipeline.records.article import Article
from pipeline.urls import article_id, content_id, outlet

_NO_DOMAIN = re.compile(r"localhost|[\d.]*|.*:.*")


class NotArticle(Struct, frozen=True):
    reason: str
    # A stub still tells when its article appeared.
    published: str | None = None


def extract_page(
    body: bytes | str, url: str, *, encoding: str | None = None
) -> Article | NotArticle:
    """`encoding` is the one in the HTTP header, if that names any. `url` may be empty."""
    try:
        tree = parse_html(body, encoding)
    except InputError as error:
        return NotArticle(str(error))
    metadata = Metadata(tree, url)
    tree.strip_tags(list(NOT_TEXT))
    found = find_body(tree, metadata.headline, metadata.url)
    published, date_origin = find_date(metadata, found, url)
    paragraphs = own_paragraphs(found.blocks, metadata.title)
    fault = find_fault(found, paragraphs, metadata, is_dated=published is not None)
    text = "" if fault else "\n\n".join(block.text for block in without_notices(paragraphs))
    if fault == NO_TEXT:
        # A page that scripts draw may still carry its text for search engines.
        text = html_text(text_of(metadata.article, "articleBody"))
    if not text:
        return NotArticle(fault or NO_TEXT, published)
    return Article(
        id=article_id(metadata.url) if metadata.url else content_id(text),
        text=text,
        title=metadata.title,
        url=metadata.url or None,
        source=_outlet(metadata),
        published=published,
        date_origin=date_origin,
        author=metadata.author,
    )


def _outlet(metadata: Metadata) -> str | None:
    """The domain, since a site's pages and feeds differ in the name that they give, if any."""
    host = outlet(metadata.url)
    return metadata.site_name or host if _NO_DOMAIN.fullmatch(host or "") else host
