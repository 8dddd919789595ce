"""A cluster's documents in miniature, with its key words and key phrases coloured."""

from collections.abc import Sequence

from msgspec import Struct

from newsviews.wording import headline
from pipeline.records.article import Article
from pipeline.thumbnails import PALETTE, thumbnail_svg


class Thumbnail(Struct, frozen=True):
    article: str
    caption: str
    svg: str


class Figure(Struct, frozen=True):
    # From each key word or phrase to its colour.
    legend: dict[str, str]
    thumbnails: list[Thumbnail]


def draw_figure(marks: Sequence[str], articles: Sequence[Article], language: str) -> Figure:
    thumbnails = [
        Thumbnail(
            article.id,
            headline(article),
            thumbnail_svg(article.text, marks, language),
        )
        for article in (articles if marks else ())
    ]
    return Figure(dict(zip(marks, PALETTE, strict=False)), thumbnails)
