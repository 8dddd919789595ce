"""The stream that carries a topic's articles from collectors to the store.

An entry is deleted in the transaction that stores its article, so a killed reader loses nothing.
"""

import logging
import time
from typing import NamedTuple, cast

from redis import Redis

from pipeline.records.article import Article
from store.codec import pack
from store.keys import BUSY_TOPICS, topic_key

# About 15 MB of news. Producers pause here, so that an absent reader cannot fill Redis.
MAX_WAITING = 5000
_POLL_SECONDS = 0.05
_PATIENCE_SECONDS = 10

logger = logging.getLogger(__name__)


class Entry(NamedTuple):
    id: bytes
    packed_article: bytes


def inbox_key(name: str) -> str:
    return topic_key(name, "inbox")


def push(redis: Redis, name: str, article: Article) -> None:
    """Give it a transaction to record the article's outcome in the same step. Pushing an article
    twice is harmless. Producers call `wait_for_room` between batches."""
    push_packed(redis, name, pack(article))


def push_packed(redis: Redis, name: str, packed_article: bytes | str) -> None:
    redis.xadd(inbox_key(name), {"article": packed_article})
    redis.sadd(BUSY_TOPICS, name)


def count_waiting(redis: Redis, name: str) -> int:
    return redis.xlen(inbox_key(name))


def wait_for_room(redis: Redis, name: str) -> None:
    complain_at = time.monotonic() + _PATIENCE_SECONDS
    while count_waiting(redis, name) >= MAX_WAITING:
        if time.monotonic() > complain_at:
            logger.warning("%s: paused until `newsviews worker ingest` empties the inbox", name)
            complain_at = float("inf")
        time.sleep(_POLL_SECONDS)


def oldest_entries(redis: Redis, name: str, count: int) -> list[Entry]:
    entries = cast(
        list[tuple[bytes, dict[bytes, bytes]]], redis.xrange(inbox_key(name), count=count)
    )
    return [Entry(entry_id, fields.get(b"article", b"")) for entry_id, fields in entries]


def acknowledge(transaction: Redis, name: str, entries: list[Entry]) -> None:
    transaction.xdel(inbox_key(name), *(entry.id for entry in entries))
