"""Places in an article's text, and verbatim sentences cited from them."""

from typing import Literal

from msgspec import Struct

from pipeline.records.article import Article

Tone = Literal["positive", "negative", "neutral"]


class Span(Struct, frozen=True, gc=False):
    """Code points into an article's text, end exclusive."""

    article: str
    start: int
    end: int


class Quote(Span, frozen=True, kw_only=True):
    text: str
    tone: Tone
    title: str
    url: str | None
    source: str | None
    published: str | None


def cite(article: Article, start: int, end: int, tone: Tone) -> Quote:
    return Quote(
        article.id,
        start,
        end,
        text=article.text[start:end],
        tone=tone,
        title=article.title,
        url=article.url,
        source=article.source,
        published=article.published,
    )
