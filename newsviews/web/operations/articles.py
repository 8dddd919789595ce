"""Reading articles: their headlines, and a quote among its neighbouring paragraphs."""

import re

from msgspec import Struct
from msgspec.structs import replace
from redis import Redis

from newsviews.wording import headline
from pipeline.errors import InputError, NotFoundError
from pipeline.records.report import ListedArticle
from store.articles import load_some
from store.reports import Page, copies_of, load_listed, page_articles

# Some texts have no paragraphs, and some are whole books.
_CONTEXT_CHARACTERS = 1200
_MOST_CHARACTERS = 20_000
_BLANK_LINE = re.compile(r"\n\s*\n")


class Passage(Struct, frozen=True, kw_only=True):
    article: ListedArticle
    author: str | None
    rating: float | None
    # Paragraphs. The last of `before` and the first of `after` are the rest of the quote's own.
    before: list[str]
    quote: str
    after: list[str]
    # Whether the article holds more than this.
    abridged: bool
    copies: list[ListedArticle]


def page_headlines(redis: Redis, name: str, offset: int, limit: int) -> Page[ListedArticle]:
    """An article with no title, such as a review, is listed by its opening."""
    page = page_articles(redis, name, offset, limit)
    untitled = load_some(redis, name, [one.id for one in page.items if not one.title])
    items = [
        replace(one, title=headline(untitled[one.id])) if one.id in untitled else one
        for one in page.items
    ]
    return replace(page, items=items)


def load_passage(redis: Redis, name: str, article_id: str, start: int, end: int) -> Passage:
    """An empty span gives the article from that place on."""
    listed = load_listed(redis, name, article_id)
    article = load_some(redis, name, [article_id]).get(article_id)
    if article is None:
        raise NotFoundError(f"article {article_id!r} has been removed")
    text = article.text
    if not 0 <= start <= end <= min(len(text), start + _MOST_CHARACTERS):
        raise InputError(f"{start} to {end} is not a sentence of article {article_id!r}")
    first = max(start - _CONTEXT_CHARACTERS, 0)
    last = end + (_CONTEXT_CHARACTERS if end > start else _MOST_CHARACTERS)
    # Where blank lines part the paragraphs, a single line break is only wrapping.
    parting = _BLANK_LINE if _BLANK_LINE.search(text) else re.compile(r"\n")
    before = parting.split("…" * (first > 0) + text[first:start])
    after = parting.split(text[end:last] + "…" * (last < len(text)))
    kept = 2 if end > start else max(len(before), len(after))
    return Passage(
        article=listed,
        author=article.author,
        rating=article.rating,
        before=before[-kept:],
        quote=text[start:end],
        after=after[:kept],
        abridged=first > 0 or last < len(text) or max(len(before), len(after)) > kept,
        copies=copies_of(redis, name, article_id),
    )
