"""A topic's articles. Stored text never changes, so a span into it stays true."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from redis import Redis

from pipeline.records.article import Article, publication_order
from pipeline.records.window import Days
from store.article_codec import SAMPLE_ARTICLES, ArticleCodec, learn_phrases, load_codec
from store.codec import text
from store.keys import topic_key

# Parts an id from the digest that tells another text with the same id apart.
VARIANT_MARK = "~"

# Keeps each reply small enough that other clients do not wait for it.
_BATCH = 500
# A bare day is indexed at midnight UTC, but belongs to that day in every time zone.
_ZONE_MARGIN_SECONDS = 86_400


def _texts(name: str) -> str:
    return topic_key(name, "articles")


def _dates(name: str) -> str:
    """Ids by time of publication, or of storing where there is none."""
    return topic_key(name, "articles", "dates")


def _timeless(name: str) -> str:
    """Ids that a window may hold whatever their place in `_dates`."""
    return topic_key(name, "articles", "timeless")


def _revisions(name: str) -> str:
    """From the id of a corrected page to that of its current revision."""
    return topic_key(name, "articles", "revisions")


def _removed(name: str) -> str:
    return topic_key(name, "articles", "removed")


def first_id(article_id: str) -> str:
    """The id that the collector gave, which every revision of a page shares."""
    return article_id.rpartition(VARIANT_MARK)[0] or article_id


def writing_codec(redis: Redis, name: str) -> ArticleCodec:
    codec = load_codec(redis, name)
    if codec.has_phrasebook or count_articles(redis, name) < SAMPLE_ARTICLES:
        return codec
    learn_phrases(redis, name, sample_articles(redis, name, SAMPLE_ARTICLES))
    return load_codec(redis, name)


def store_articles(
    transaction: Redis,
    name: str,
    articles: list[Article],
    now: datetime,
    codec: ArticleCodec | None = None,
) -> None:
    if not articles:
        return
    pack = (codec or ArticleCodec()).pack
    transaction.hset(_texts(name), mapping={article.id: pack(article) for article in articles})
    transaction.zadd(_dates(name), {article.id: _score(article, now) for article in articles})
    if timeless := [each.id for each in articles if each.supplied or not each.published]:
        transaction.sadd(_timeless(name), *timeless)


def set_current_revision(transaction: Redis, name: str, revision_id: str) -> None:
    transaction.hset(_revisions(name), first_id(revision_id), revision_id)


def current_revisions(redis: Redis, name: str) -> dict[str, str]:
    return {text(page): text(now) for page, now in redis.hgetall(_revisions(name)).items()}


def count_articles(redis: Redis, name: str) -> int:
    return redis.hlen(_texts(name))


def current_ids(redis: Redis, name: str, near: Days | None = None) -> list[str]:
    """Without replaced revisions. `near` leaves out most, not all, of those outside the days."""
    start = near.start.timestamp() - _ZONE_MARGIN_SECONDS if near and near.start else "-inf"
    end = near.end.timestamp() + _ZONE_MARGIN_SECONDS if near and near.end else "+inf"
    found = {*redis.zrangebyscore(_dates(name), start, end), *redis.smembers(_timeless(name))}
    revisions = current_revisions(redis, name)
    return sorted(each for each in _ids(found) if revisions.get(first_id(each), each) == each)


def load_articles(redis: Redis, name: str, near: Days | None = None) -> list[Article]:
    """The current articles, in publication order."""
    return sorted(_read(redis, name, current_ids(redis, name, near)), key=publication_order)


def load_some(redis: Redis, name: str, ids: Iterable[str]) -> dict[str, Article]:
    """By id, in the order asked, replaced revisions too. Ids that are not stored are left out."""
    return {article.id: article for article in _read(redis, name, list(ids))}


def sample_articles(redis: Redis, name: str, count: int) -> list[Article]:
    """The latest, at a cost that does not grow with the topic."""
    return list(_read(redis, name, _ids(redis.zrevrange(_dates(name), 0, count - 1))))


def ids_dated_before(redis: Redis, name: str, moment: datetime) -> list[str]:
    return _ids(redis.zrangebyscore(_dates(name), "-inf", moment.timestamp()))


def stored_ids(redis: Redis, name: str) -> list[str]:
    """Replaced revisions too."""
    return _ids(redis.hkeys(_texts(name)))


def delete_articles(transaction: Redis, name: str, ids: list[str]) -> None:
    transaction.hdel(_texts(name), *ids)
    transaction.zrem(_dates(name), *ids)
    transaction.srem(_timeless(name), *ids)


def forget_revisions(transaction: Redis, name: str, pages: list[str]) -> None:
    if pages:
        transaction.hdel(_revisions(name), *pages)


def bar_article(transaction: Redis, name: str, mark: str) -> None:
    """Keeps out whatever arrives later with this mark."""
    transaction.sadd(_removed(name), mark)


def barred_marks(redis: Redis, name: str) -> set[str]:
    return set(_ids(redis.smembers(_removed(name))))


def _ids(reply: Iterable[object]) -> list[str]:
    return [text(each) for each in reply]


def _read(redis: Redis, name: str, ids: Sequence[str]) -> Iterator[Article]:
    codec = ArticleCodec()
    for start in range(0, len(ids), _BATCH):
        replies = redis.hmget(_texts(name), ids[start : start + _BATCH])
        found = [stored for stored in replies if isinstance(stored, bytes)]
        # After the articles, one of which may have been written with a phrasebook just made.
        if found and not codec.has_phrasebook:
            codec = load_codec(redis, name)
        yield from map(codec.unpack, found)


def _score(article: Article, now: datetime) -> float:
    moment = datetime.fromisoformat(article.published) if article.published else now
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
