"""Everything of ours in one file, and back.

The file is a Zstandard stream with a checksum. It holds a header, sections of keys and an end mark,
each a MessagePack value after its length. A section is one topic, or the keys that topics share.
"""

import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import zstandard
from msgspec import DecodeError, Struct, msgpack
from redis import Redis

from pipeline.errors import InputError
from store.agenda import STAGES, mark_busy
from store.codec import text
from store.connection import FORMAT_KEY, FORMAT_VERSION
from store.keys import PRIVATE, PUBLIC, TOPIC_NAMES, topic_of
from store.leases import revoke
from store.snapshot import Saved, read_keys, write_keys
from store.topics import delete_definition, list_topics, scan_keys

_HEADER = "newsviews backup, format {}\n"
_LENGTH_BYTES = 8
_READ_BYTES = 1 << 20
_SHARED = ""
# A topic that gained keys while it was read is read again. One that never rests is taken as it is.
_MAX_ROUNDS = 3


class BackupSummary(Struct, frozen=True, kw_only=True):
    topics: int
    keys: int


class _Section(Struct, frozen=True, array_like=True):
    topic: str
    keys: list[Saved]


def back_up(redis: Redis, path: str | Path) -> BackupSummary:
    """Safe while work goes on. An older file at the path is replaced only by a whole new one."""
    path = Path(path)
    written: dict[str, set[str]] = {}
    try:
        # Private to its owner, because a topic's URLs may hold passwords.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / "draft"
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                compressor = zstandard.ZstdCompressor(write_checksum=True)
                with compressor.stream_writer(file, closefd=False) as stream:
                    stream.write(_HEADER.format(FORMAT_VERSION).encode())
                    for section in _sections(redis):
                        written[section.topic] = {saved.key for saved in section.keys}
                        body = msgpack.encode(section)
                        stream.write(len(body).to_bytes(_LENGTH_BYTES) + body)
                    stream.write(bytes(_LENGTH_BYTES))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    return BackupSummary(topics=redis.scard(TOPIC_NAMES), keys=sum(map(len, written.values())))


def restore(redis: Redis, path: str | Path, *, replace: bool = False) -> BackupSummary:
    """The whole file is checked before anything is changed."""
    latest = {section.topic: place for place, section in enumerate(_read(path))}
    # By its topics, because an idle scheduler leaves keys in a store that nobody has used.
    if not replace and any(map(topic_of, _our_keys(redis))):
        raise InputError("this store is in use: give --replace to delete what it holds first")
    _clear(redis)
    count, shared = 0, []
    for place, section in enumerate(_read(path)):
        if latest[section.topic] == place:
            count += len(section.keys)
            if section.topic == _SHARED:
                shared = section.keys
            else:
                write_keys(redis, section.keys)
    # Last, so that running workers learn of no topic before its articles are back.
    write_keys(redis, shared)
    topics = list_topics(redis)
    for topic in topics:
        mark_busy(redis, topic.name)
    return BackupSummary(topics=len(topics), keys=count)


def _our_keys(redis: Redis) -> list[str]:
    return [
        key for each in (PUBLIC, PRIVATE) for key in scan_keys(redis, each) if key != FORMAT_KEY
    ]


def _sections(redis: Redis) -> Iterator[_Section]:
    done: dict[str, set[str]] = {}
    for _ in range(_MAX_ROUNDS):
        found = defaultdict[str, set[str]](set)
        for key in _our_keys(redis):
            found[topic_of(key) or _SHARED].add(key)
        unread = {topic: keys for topic, keys in found.items() if keys != done.get(topic)}
        for topic, keys in sorted(unread.items()):
            yield _Section(topic, read_keys(redis, sorted(keys)))
        if not unread:
            return
        done |= unread


def _clear(redis: Redis) -> None:
    for name in map(text, redis.smembers(TOPIC_NAMES)):
        delete_definition(redis, name)
        for stage in STAGES:
            revoke(redis, name, stage)
    if keys := _our_keys(redis):
        redis.delete(*keys)


def _read(path: str | Path) -> Iterator[_Section]:
    header = _HEADER.format(FORMAT_VERSION).encode()
    try:
        with Path(path).open("rb") as file, zstandard.open(file, "rb") as stream:

            def exactly(size: int) -> bytearray:
                # In pieces, so that a damaged length cannot ask for all the memory at once.
                data = bytearray()
                while len(data) < size:
                    if not (piece := stream.read(min(size - len(data), _READ_BYTES))):
                        raise InputError(f"{path} is cut short, or is not a newsviews backup")
                    data += piece
                return data

            if exactly(len(header)) != header:
                raise InputError(f"{path} is not a newsviews backup in format {FORMAT_VERSION}")
            while size := int.from_bytes(exactly(_LENGTH_BYTES)):
                yield msgpack.decode(exactly(size), type=_Section)
            stream.read()  # Reaching the end verifies the checksum.
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except (zstandard.ZstdError, DecodeError) as error:
        raise InputError(f"{path} is damaged, or is not a newsviews backup") from error
