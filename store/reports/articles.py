"""A report's list of articles, as it is stored and read."""

from redis import Redis

from pipeline.errors import NotFoundError
from pipeline.lineage.history import Listing
from pipeline.records.report import ListedArticle
from store.codec import pack
from store.reports.index import (
    PAGE_SIZE,
    Fields,
    Page,
    find_field,
    find_in_map,
    list_fields,
    list_page,
    map_fields,
    of_one_revision,
)


def article_fields(listing: Listing) -> Fields:
    places = {article: place for place, article in enumerate(listing.articles)}
    copies = {
        f"copies:{original}": pack([listing.articles[copy] for copy in ids])
        for original, ids in listing.copies.items()
    }
    articles = list_fields("articles", list(listing.articles.values()))
    return articles | map_fields("places", places) | copies


@of_one_revision
def page_articles(
    redis: Redis, name: str, offset: int = 0, limit: int | None = PAGE_SIZE
) -> Page[ListedArticle]:
    return list_page(redis, name, "articles", list[ListedArticle], offset, limit)


@of_one_revision
def load_listed(redis: Redis, name: str, article_id: str) -> ListedArticle:
    place = find_in_map(redis, name, "places", article_id, int)
    if place is None:
        raise NotFoundError(f"the report of {name!r} has no article {article_id!r}")
    return list_page(redis, name, "articles", list[ListedArticle], place, 1).items[0]


def copies_of(redis: Redis, name: str, article_id: str) -> list[ListedArticle]:
    return find_field(redis, name, f"copies:{article_id}", list[ListedArticle]) or []
