"""Private values as stored: MessagePack, compressed."""

from functools import cache
from typing import Any, TypeVar

import zstandard
from msgspec import msgpack

T = TypeVar("T")


def pack(value: object) -> bytes:
    return zstandard.compress(msgpack.encode(value))


def unpack(data: bytes | str, kind: type[T]) -> T:
    """Takes a reply as redis-py types it, though our clients never decode replies."""
    assert isinstance(data, bytes)
    value: T = _decoder(kind).decode(zstandard.decompress(data))
    return value


def text(reply: bytes | str) -> str:
    """A name or field that Redis returned."""
    return reply.decode() if isinstance(reply, bytes) else reply


@cache
def _decoder(kind: type) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(kind)
