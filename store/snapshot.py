"""Keys as plain values. Unlike DUMP's, these load into any version of Redis or Valkey."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from redis import Redis
from redis.client import Pipeline
from redis.exceptions import OutOfMemoryError

from store.codec import text

# Values in one command. Even, so that pairs stay together.
_CHUNK = 1000
_READ: dict[str, Callable[[Redis, str], object]] = {
    "string": Redis.get,
    "hash": Redis.hgetall,
    "set": Redis.smembers,
    "list": lambda redis, key: redis.lrange(key, 0, -1),
    "zset": lambda redis, key: redis.zrange(key, 0, -1, withscores=True),
    "stream": Redis.xrange,
}
_WRITE = {"string": "SET", "hash": "HSET", "set": "SADD", "list": "RPUSH", "zset": "ZADD"}


class Saved(Struct, frozen=True, array_like=True):
    key: str
    kind: str
    # The arguments of each command that writes it back.
    writes: list[list[bytes]]
    # Negative for a key that does not expire.
    milliseconds_left: int
    # For a stream, the last entry that each consumer group has surely dealt with.
    groups: dict[str, str]


def read_keys(redis: Redis, keys: Sequence[str]) -> list[Saved]:
    """All as they stood at one moment. Those that have gone are left out."""
    with redis.pipeline(transaction=False) as batch:
        for key in keys:
            batch.type(key)
        kinds = dict(zip(keys, map(text, batch.execute()), strict=True))
    kinds = {key: kind for key, kind in kinds.items() if kind in _READ}
    # Read first: an entry acknowledged meanwhile is then sent again, and none is skipped.
    groups = {key: _group_places(redis, key) for key, kind in kinds.items() if kind == "stream"}
    try:
        replies = _values_and_lives(redis.pipeline(), kinds)
    except OutOfMemoryError:
        # A full server may refuse transactions, but then nothing can write to it either.
        replies = _values_and_lives(redis.pipeline(transaction=False), kinds)
    return [
        Saved(key, kind, _writes(kind, value), left, groups.get(key, {}))
        for (key, kind), value, left in zip(kinds.items(), replies[::2], replies[1::2], strict=True)
        if value is not None
    ]


def write_keys(redis: Redis, keys: Sequence[Saved]) -> None:
    with redis.pipeline() as transaction:
        for saved in keys:
            transaction.delete(saved.key)
            for arguments in saved.writes:
                transaction.execute_command(_WRITE.get(saved.kind, "XADD"), saved.key, *arguments)
            for group, place in saved.groups.items():
                transaction.xgroup_create(saved.key, group, place, mkstream=True)
            if saved.milliseconds_left >= 0:
                transaction.pexpire(saved.key, saved.milliseconds_left)
        transaction.execute()


def _values_and_lives(batch: Pipeline, kinds: dict[str, str]) -> list[Any]:
    for key, kind in kinds.items():
        _READ[kind](batch, key)
        batch.pttl(key)
    return batch.execute()


def _writes(kind: str, value: Any) -> list[list[bytes]]:
    if kind == "string":
        return [[value]]
    if kind == "stream":
        return [[entry, *_flat(fields)] for entry, fields in value]
    if kind == "zset":
        value = [part for member, score in value for part in (repr(score).encode(), member)]
    flat = _flat(value) if kind == "hash" else list(value)
    return [flat[start : start + _CHUNK] for start in range(0, len(flat), _CHUNK)]


def _flat(fields: dict[bytes, bytes]) -> list[bytes]:
    return [part for pair in fields.items() for part in pair]


def _group_places(redis: Redis, key: str) -> dict[str, str]:
    places = {}
    for group in redis.xinfo_groups(key):
        place = group["last-delivered-id"]
        if oldest := redis.xpending(key, group["name"])["min"]:
            before: Any = redis.xrevrange(key, max=b"(" + oldest, count=1)
            place = before[0][0] if before else "0"
        places[text(group["name"])] = text(place)
    return places
