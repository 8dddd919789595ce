"""Private values as stored: MessagePack, compressed."""

from typing import TypeVar

import zstandard
from msgspec import msgpack

T = TypeVar("T")


def pack(value: object) -> bytes:
    return zstandard.compress(msgpack.encode(value))


def unpack(data: bytes | str, kind: type[T]) -> T:
    """Takes a reply as redis-py types it, though our clients never decode replies."""
    assert isinstance(data, bytes)
    return msgpack.decode(zstandard.decompress(data), type=kind)


def text(reply: object) -> str:
    """A name or field that Redis returned."""
    return reply.decode() if isinstance(reply, bytes) else str(reply)
