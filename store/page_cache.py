"""What has been fetched, shared by all topics. Past its size, the oldest entries leave."""

import time
from typing import TypeVar, cast

from msgspec import Struct, field
from redis import Redis

from pipeline.records.article import Article
from pipeline.urls import content_id
from store.codec import pack, unpack
from store.keys import LIVE

_PREFIX = LIVE + "cache:"
_ENTRIES, _AGES, _BYTES = (_PREFIX + part for part in ("entries", "ages", "bytes"))
# One entry, such as a huge sitemap, may not push out more of the cache than this.
_LARGEST_SHARE = 1 / 8
_CRASH_MEMORY_SECONDS = 7 * 86_400

_SAVE = """
local growth = #ARGV[2] - redis.call('HSTRLEN', KEYS[1], ARGV[1])
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('ZADD', KEYS[2], ARGV[3], ARGV[1])
local size = redis.call('INCRBY', KEYS[3], growth)
while size > tonumber(ARGV[4]) do
    local oldest = redis.call('ZPOPMIN', KEYS[2])[1]
    if not oldest then return redis.call('DEL', KEYS[3]) end
    size = redis.call('DECRBY', KEYS[3], redis.call('HSTRLEN', KEYS[1], oldest))
    redis.call('HDEL', KEYS[1], oldest)
end
"""


class Cached(Struct, frozen=True, kw_only=True):
    # Where redirects led, without credentials.
    url: str
    fetched: float = field(default_factory=time.time)
    # The hosts on the way that are not public. Only topics that may fetch them may see this.
    private_hosts: frozenset[str] = frozenset()

    @property
    def age(self) -> float:
        return time.time() - self.fetched


class Reply(Cached, frozen=True, kw_only=True):
    """As the server sent it. Feeds, sitemaps and robots.txt are kept in this form."""

    status: int
    # Only those that some collector reads, named in lower case.
    headers: dict[str, str]
    body: bytes
    # The one that the header names, if any.
    encoding: str | None = None


class Page(Cached, frozen=True, kw_only=True):
    """A page after extraction: its article, or why it is not one."""

    article: Article | None
    reason: str = ""
    # None unless a collector asked for them.
    links: list[str] | None = None
    reviews: list[Article] | None = None
    next_reviews_url: str | None = None


CachedT = TypeVar("CachedT", bound=Cached)


def load_cached(redis: Redis, kind: type[CachedT], url: str) -> CachedT | None:
    stored = redis.hget(_ENTRIES, _field(kind, url))
    return unpack(stored, kind) if stored else None


def save_cached(redis: Redis, url: str, cached: Cached, max_bytes: int) -> None:
    packed = pack(cached)
    if len(packed) <= max_bytes * _LARGEST_SHARE:
        name = _field(type(cached), url)
        redis.eval(_SAVE, 3, _ENTRIES, _AGES, _BYTES, name, packed, time.time(), max_bytes)


def sample_cached_articles(redis: Redis, count: int) -> list[Article]:
    """From the newest `count` entries, and from public hosts only. For previews of a query."""
    newest = cast(list[bytes], redis.zrange(_AGES, -count, -1))
    names = [name for name in newest if name.startswith(Page.__name__.encode())]
    stored = redis.hmget(_ENTRIES, names) if names else []
    pages = (unpack(each, Page) for each in stored if each)
    return [page.article for page in pages if page.article and not page.private_hosts]


def claim(redis: Redis, kind: type[Cached], url: str, seconds: float) -> bool:
    return bool(redis.set(_claim_key(kind, url), 1, nx=True, px=int(seconds * 1000)))


def renew_claim(redis: Redis, kind: type[Cached], url: str, seconds: float) -> None:
    redis.pexpire(_claim_key(kind, url), int(seconds * 1000))


def release_claim(redis: Redis, kind: type[Cached], url: str) -> None:
    redis.delete(_claim_key(kind, url))


def begin_reading(redis: Redis, url: str) -> int:
    """How many readings of the page have begun and never ended, this one included."""
    key = _reading_key(url)
    with redis.pipeline() as transaction:
        transaction.incr(key)
        transaction.expire(key, _CRASH_MEMORY_SECONDS)
        return int(transaction.execute()[0])


def end_reading(redis: Redis, url: str) -> None:
    redis.delete(_reading_key(url))


def offer_poll(redis: Redis, kind: type[Cached], url: str, reader: str, seconds: int) -> None:
    """For so long, every other reader may take the poll that this one has just made."""
    key = _readers_key(kind, url)
    with redis.pipeline() as transaction:
        transaction.delete(key)
        transaction.sadd(key, reader)
        transaction.expire(key, seconds)
        transaction.execute()


def take_poll(redis: Redis, kind: type[Cached], url: str, reader: str) -> bool:
    """Whether a poll is on offer that is new to this reader."""
    script = "return redis.call('EXISTS', KEYS[1]) == 1 and redis.call('SADD', KEYS[1], ARGV[1])"
    return bool(redis.eval(script, 1, _readers_key(kind, url), reader))


def _field(kind: type[Cached], url: str) -> str:
    # A digest, because the URL may hold a password or a key.
    return f"{kind.__name__}:{content_id(url)}"


def _claim_key(kind: type[Cached], url: str) -> str:
    return f"{_PREFIX}claim:{_field(kind, url)}"


def _reading_key(url: str) -> str:
    return f"{_PREFIX}reading:{content_id(url)}"


def _readers_key(kind: type[Cached], url: str) -> str:
    return f"{_PREFIX}readers:{_field(kind, url)}"
