"""A report's list of articles, as it is stored and read."""

from zlib import crc32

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
    list_fields,
    list_length,
    list_page,
    of_one_revision,
)

# A field for each article would cost more memory than the list itself.
_IDS_IN_A_SHARD = 100


def article_fields(listing: Listing) -> Fields:
    articles = list(listing.articles.values())
    shards: dict[str, dict[str, int]] = {}
    for place, article in enumerate(articles):
        shards.setdefault(_shard(article.id, len(articles)), {})[article.id] = place
    copies = {
        f"copies:{original}": pack([listing.articles[copy] for copy in ids])
        for original, ids in listing.copies.items()
    }
    places = {shard: pack(ids) for shard, ids in shards.items()}
    return list_fields("articles", articles) | places | copies


@of_one_revision
def page_articles(
    redis: Redis, name: str, offset: int = 0, limit: int | None = PAGE_SIZE
) -> Page[ListedArticle]:
    return list_page(redis, name, "articles", list[ListedArticle], offset, limit)


@of_one_revision
def load_listed(redis: Redis, name: str, article_id: str) -> ListedArticle:
    shard = _shard(article_id, list_length(redis, name, "articles"))
    place = (find_field(redis, name, shard, dict[str, int]) or {}).get(article_id)
    if place is None:
        raise NotFoundError(f"the report of {name!r} has no article {article_id!r}")
    return list_page(redis, name, "articles", list[ListedArticle], place, 1).items[0]


def copies_of(redis: Redis, name: str, article_id: str) -> list[ListedArticle]:
    return find_field(redis, name, f"copies:{article_id}", list[ListedArticle]) or []


def _shard(article_id: str, articles: int) -> str:
    return f"places:{crc32(article_id.encode()) % (articles // _IDS_IN_A_SHARD + 1)}"
