"""The private hash through which a report is read a page at a time.

Its fields point into the public documents instead of repeating them.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Concatenate, Generic, ParamSpec, TypeVar
from zlib import crc32

from msgspec import DecodeError, Raw, Struct, msgpack
from redis import Redis

from pipeline.errors import InputError, NotFoundError
from store.codec import pack, unpack
from store.keys import TOPIC_NAMES, topic_key

T = TypeVar("T")
Arguments = ParamSpec("Arguments")
Fields = dict[str, bytes]

# Lists are cut into runs of this many items, so that a page reads one or two.
CHUNK = 50
PAGE_SIZE = 20
# A field for each key of a map would cost more memory and time than its value.
_KEYS_IN_A_SHARD = 30


class Page(Struct, Generic[T], frozen=True):
    items: list[T]
    total: int
    offset: int


def index_key(name: str) -> str:
    return topic_key(name, "report", "index")


def of_one_revision(
    read: Callable[Concatenate[Redis, str, Arguments], T],
) -> Callable[Concatenate[Redis, str, Arguments], T]:
    """Repeats a read of several steps if a publish came between them."""

    @wraps(read)
    def steady(redis: Redis, name: str, /, *args: Arguments.args, **named: Arguments.kwargs) -> T:
        while revision := redis.hget(index_key(name), "revision"):
            try:
                value = read(redis, name, *args, **named)
            except (DecodeError, NotFoundError):
                if revision == redis.hget(index_key(name), "revision"):
                    raise
            else:
                if revision == redis.hget(index_key(name), "revision"):
                    return value
        raise no_report(redis, name)

    return steady


def no_report(redis: Redis, name: str) -> NotFoundError:
    if redis.sismember(TOPIC_NAMES, name):
        return NotFoundError(f"topic {name!r} has no report yet")
    return NotFoundError(f"there is no topic named {name!r}")


def find_field(redis: Redis, name: str, field: str, kind: type[T]) -> T | None:
    stored = redis.hget(index_key(name), field)
    return unpack(stored, kind) if stored else None


def load_fields(redis: Redis, name: str, fields: Sequence[str], kind: type[T]) -> list[T]:
    stored = redis.hmget(index_key(name), list(fields)) if fields else []
    if not all(stored):
        raise no_report(redis, name)
    return [unpack(value, kind) for value in stored if value]


def list_fields(title: str, items: Sequence[object]) -> Fields:
    fields = {
        f"{title}:{number}": pack(items[start : start + CHUNK])
        for number, start in enumerate(range(0, len(items), CHUNK))
    }
    return fields | {f"{title}:length": b"%d" % len(items)}


def list_length(redis: Redis, name: str, title: str) -> int:
    return int(redis.hget(index_key(name), f"{title}:length") or 0)


def list_page(
    redis: Redis, name: str, title: str, kind: type[list[T]], offset: int, limit: int | None
) -> Page[T]:
    """With no limit, all from the offset on."""
    total = list_length(redis, name, title)
    limit = total if limit is None else limit
    fields = [f"{title}:{number}" for number in chunks_of(offset, limit, total)]
    items = [item for chunk in load_fields(redis, name, fields, kind) for item in chunk]
    return Page(items[offset % CHUNK :][:limit], total, offset)


def map_fields(title: str, values: Mapping[str, object]) -> Fields:
    shards: list[dict[str, object]] = [{} for _ in range(len(values) // _KEYS_IN_A_SHARD + 1)]
    for key, value in values.items():
        shards[crc32(key.encode()) % len(shards)][key] = value
    fields = {f"{title}:{number}": pack(shard) for number, shard in enumerate(shards)}
    return fields | {f"{title}:length": b"%d" % len(shards)}


def find_in_map(redis: Redis, name: str, title: str, key: str, kind: type[T]) -> T | None:
    number = crc32(key.encode()) % (list_length(redis, name, title) or 1)
    stored = (find_field(redis, name, f"{title}:{number}", dict[str, Raw]) or {}).get(key)
    return None if stored is None else msgpack.decode(stored, type=kind)


def chunks_of(offset: int, limit: int, total: int) -> range:
    if offset < 0 or limit < 0:
        raise InputError("an offset or limit cannot be negative")
    end = min(offset + limit, total)
    return range(offset // CHUNK, (end - 1) // CHUNK + 1) if offset < end else range(0)
