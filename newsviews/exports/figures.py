"""A cluster's documents in miniature, with its key words and key phrases coloured."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from newsviews.wording import headline
from pipeline.records.article import Article
from pipeline.thumbnails import PALETTE, thumbnail_svg

# Drawing is most of what a cluster's page costs, and readers go back and forth between clusters.
remembered_svg = lru_cache(maxsize=512)(thumbnail_svg)
# More than a thumbnail draws. The cache holds on to its texts, and some are whole books.
_REMEMBERED_CHARACTERS = 100_000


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
            remembered_svg(article.text[:_REMEMBERED_CHARACTERS], tuple(marks), language),
        )
        for article in (articles if marks else ())
    ]
    return Figure(dict(zip(marks, PALETTE, strict=False)), thumbnails)
