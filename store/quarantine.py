"""Articles that crashed or hung a step. They are kept, and left out of reports until replayed."""

from msgspec import Struct
from redis import Redis

from store.agenda import Stage, note_change
from store.codec import pack, text, unpack
from store.inbox import push_packed
from store.keys import topic_key


class Quarantined(Struct, frozen=True, kw_only=True):
    topic: str
    # The article's id, or the inbox entry's where the article could not be read.
    id: str
    step: Stage
    error: str
    time: str
    title: str = ""
    url: str | None = None


def _records(name: str) -> str:
    return topic_key(name, "quarantine")


def _unstored(name: str) -> str:
    """Inbox entries as they came, for those that never reached the articles."""
    return topic_key(name, "quarantine", "entries")


def quarantine(transaction: Redis, record: Quarantined, entry: bytes | None = None) -> None:
    transaction.hset(_records(record.topic), record.id, pack(record))
    if entry is not None:
        transaction.hset(_unstored(record.topic), record.id, entry)


def list_quarantined(redis: Redis, name: str) -> list[Quarantined]:
    records = (unpack(stored, Quarantined) for stored in redis.hvals(_records(name)))
    return sorted(records, key=lambda record: (record.time, record.id))


def quarantined_ids(redis: Redis, name: str) -> set[str]:
    return set(map(text, redis.hkeys(_records(name))))


def release(redis: Redis, name: str, ids: list[str]) -> None:
    """Sends them through the step again."""
    entries = redis.hmget(_unstored(name), ids)
    with redis.pipeline() as transaction:
        for entry in entries:
            if entry is not None:
                push_packed(transaction, name, entry)
        forget(transaction, name, ids)
        note_change(transaction, name)
        transaction.execute()


def forget(transaction: Redis, name: str, ids: list[str]) -> None:
    transaction.hdel(_records(name), *ids)
    transaction.hdel(_unstored(name), *ids)
