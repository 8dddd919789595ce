"""Web pages in files: saved whole, or in a cell."""

import re

from msgspec.structs import replace

from crawler.files.contents import Reading
from crawler.pages.extract import NotArticle, extract_page
from crawler.pages.markup import html_text
from crawler.pages.reviews import extract_reviews
from pipeline.records.article import Article

_WHOLE_PAGE = re.compile(r"<(?:!doctype|html|head|body|title|h1|article|nav)\b", re.IGNORECASE)


def read_page(data: bytes, name: str, encoding: str | None, reading: Reading) -> None:
    """A page that gives no address of its own takes `name` as its id."""
    page = extract_page(data, "", encoding=encoding)
    reviews = extract_reviews(data, "", encoding=encoding)[0] if b"Review" in data else []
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
    if not _WHOLE_PAGE.search(html) and (text := html_text(html)):
        return Article(id="", text=text)
    page = extract_page(html, url)
    if isinstance(page, NotArticle):
        reading.skip(line, f"not an article: {page.reason}")
        return None
    return page if url else replace(page, id="")
