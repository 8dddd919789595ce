"""Uploaded rows that the topic has not taken in. They have no file to be read from again."""

from collections.abc import Mapping, Sequence

from redis import Redis

from pipeline.records.article import Article
from store.codec import pack, text, unpack
from store.keys import topic_key


def save_rows(redis: Redis, name: str, collector_key: str, rows: Mapping[str, Article]) -> None:
    if rows:
        redis.hset(_key(name, collector_key), mapping={key: pack(rows[key]) for key in rows})


def load_rows(redis: Redis, name: str, collector_key: str) -> dict[str, Article]:
    stored = redis.hgetall(_key(name, collector_key))
    return {text(key): unpack(row, Article) for key, row in stored.items()}


def forget_rows(redis: Redis, name: str, collector_key: str, keys: Sequence[str]) -> None:
    if keys:
        redis.hdel(_key(name, collector_key), *keys)


def forget_upload(redis: Redis, name: str, collector_key: str) -> None:
    redis.delete(_key(name, collector_key))


def _key(name: str, collector_key: str) -> str:
    return topic_key(name, "uploaded-rows", collector_key)
