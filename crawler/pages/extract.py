"""From a fetched page to an article, or to the reason why it is none."""

from msgspec import Struct

from crawler.pages.body import find_container, read_body
from crawler.pages.markup import parse_html
from crawler.pages.metadata import Metadata
from crawler.pages.page_date import declared_date
from pipeline.records.article import Article
from pipeline.urls import article_id, content_id, outlet


class NotArticle(Struct, frozen=True):
    reason: str


def extract_page(
    body: bytes | str, url: str, *, encoding: str | None = None
) -> Article | NotArticle:
    """`encoding` is the one in the HTTP header, if that names any. `url` may be empty."""
    tree = parse_html(body, encoding)
    metadata = Metadata(tree, url)
    dated = declared_date(tree, metadata, url)
    container = find_container(tree)
    blocks = read_body(container) if container else []
    text = "\n\n".join(block.text for block in blocks if block.linked < 0.8 and block.tag != "h1")
    if not text:
        return NotArticle("no article text")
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
