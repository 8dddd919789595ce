"""What one analysis of a topic leaves for the next."""

from redis import Redis

from store.codec import pack, text, unpack
from store.keys import topic_key


def load_model(redis: Redis, name: str) -> bytes | None:
    stored = redis.get(topic_key(name, "model"))
    return unpack(stored, bytes) if stored else None


def save_model(redis: Redis, name: str, model: bytes) -> None:
    redis.set(topic_key(name, "model"), pack(model))


def load_off_topic(redis: Redis, name: str) -> set[str]:
    """Articles stored under an earlier query that the present one does not match."""
    return set(map(text, redis.smembers(topic_key(name, "off-topic"))))


def save_off_topic(redis: Redis, name: str, ids: set[str]) -> None:
    with redis.pipeline() as transaction:
        transaction.delete(topic_key(name, "off-topic"))
        if ids:
            transaction.sadd(topic_key(name, "off-topic"), *ids)
        transaction.execute()
