"""The topics' definitions. `workers.topics` checks them before they come here."""

from redis import Redis

from pipeline.errors import NotFoundError
from pipeline.records.topic import Topic
from store.codec import pack, text, unpack
from store.keys import PRIVATE, TOPIC_NAMES, public_topic_key, topic_key

_DEFINITIONS = PRIVATE + "topics"
_SCAN_BATCH = 5000


def save_topic(redis: Redis, topic: Topic) -> None:
    redis.hset(_DEFINITIONS, topic.name, pack(topic))
    redis.sadd(TOPIC_NAMES, topic.name)


def save_new_topic(redis: Redis, topic: Topic) -> bool:
    """False, with nothing changed, where the name is taken."""
    with redis.pipeline() as transaction:
        transaction.hsetnx(_DEFINITIONS, topic.name, pack(topic))
        transaction.sadd(TOPIC_NAMES, topic.name)
        return bool(transaction.execute()[0])


def find_topic(redis: Redis, name: str) -> Topic | None:
    stored = redis.hget(_DEFINITIONS, name)
    return unpack(stored, Topic) if stored else None


def load_topic(redis: Redis, name: str) -> Topic:
    if topic := find_topic(redis, name):
        return topic
    raise NotFoundError(f"there is no topic named {name!r}")


def list_topics(redis: Redis) -> list[Topic]:
    topics = (unpack(stored, Topic) for stored in redis.hvals(_DEFINITIONS))
    return sorted(topics, key=lambda topic: topic.name)


def delete_definition(redis: Redis, name: str) -> bool:
    """Not a transaction, which a full server would refuse."""
    redis.srem(TOPIC_NAMES, name)
    return bool(redis.hdel(_DEFINITIONS, name))


def delete_public_keys(redis: Redis, name: str) -> int:
    return _delete_keys(redis, public_topic_key(name, ""))


def delete_private_keys(redis: Redis, name: str) -> int:
    return _delete_keys(redis, topic_key(name, ""))


def scan_keys(redis: Redis, prefix: str) -> set[str]:
    return set(map(text, redis.scan_iter(match=prefix + "*", count=_SCAN_BATCH)))


def _delete_keys(redis: Redis, prefix: str) -> int:
    keys = scan_keys(redis, prefix)
    return redis.delete(*keys) if keys else 0
