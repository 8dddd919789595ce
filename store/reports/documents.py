"""The public JSON of one view or cluster, whose long list can be read a page at a time.

The list comes last, and marks say how far from the document's end each run of it starts. So a
page is one GETRANGE, and the index needs no second copy of a topic's sentences.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate, compress
from typing import NamedTuple, TypeVar

from msgspec import Raw, Struct, json
from msgspec.structs import asdict
from redis import Redis

from pipeline.errors import NotFoundError
from store.codec import pack, text
from store.keys import public_topic_key
from store.reports.index import CHUNK, Fields, Page, chunks_of, find_field

T = TypeVar("T")

_KINDS = {"v": "view", "s": "story", "t": "theme"}


class Marks(Struct, frozen=True, array_like=True):
    length: int
    starts: list[int]


class Documents(NamedTuple):
    """Public strings by key, and the fields of the index that go with them."""

    strings: dict[str, bytes]
    fields: Fields


def kind_of(document_id: str) -> str:
    return _KINDS.get(document_id[:1], "view")


def document_key(name: str, document_id: str) -> str:
    return public_topic_key(name, kind_of(document_id), document_id)


def without(record: Struct, field: str) -> dict[str, object]:
    return {name: value for name, value in asdict(record).items() if name != field}


def encode_document(record: Struct, document_id: str, long_field: str) -> tuple[bytes, Fields]:
    """A list that fits in one run needs no marks."""
    items = getattr(record, long_field)
    runs = [json.encode(items[at : at + CHUNK])[1:-1] for at in range(0, len(items), CHUNK)]
    tail = Raw(b"[%b]" % b",".join(runs))
    document = json.encode(without(record, long_field) | {long_field: tail})
    if len(runs) <= 1:
        return document, {}
    # Each run is followed by a comma or the closing bracket, and the last by a brace as well.
    starts = list(accumulate((len(run) + 1 for run in reversed(runs)), initial=1))[::-1]
    return document, {f"marks:{document_id}": pack(Marks(len(items), starts))}


def load_documents(redis: Redis, name: str, ids: Sequence[str], kind: type[T]) -> list[T]:
    stored = redis.mget([document_key(name, one) for one in ids]) if ids else []
    for document_id, document in zip(ids, stored, strict=True):
        if document is None:
            raise NotFoundError(f"topic {name!r} has no {kind_of(document_id)} {document_id!r}")
    return [json.decode(document, type=kind) for document in stored if document]


def present_ids(redis: Redis, name: str, ids: Sequence[str]) -> list[str]:
    lookups = redis.pipeline(transaction=False)
    for document_id in ids:
        lookups.exists(document_key(name, document_id))
    return list(compress(ids, lookups.execute()))


def document_page(
    redis: Redis, name: str, document_id: str, kind: type[list[T]], offset: int, limit: int
) -> Page[T]:
    marks = find_field(redis, name, f"marks:{document_id}", Marks)
    if marks is None:
        fields: Mapping[str, Raw] = load_documents(redis, name, [document_id], dict[str, Raw])[0]
        items = json.decode(list(fields.values())[-1], type=kind)
        shown = items[offset : offset + limit] if chunks_of(offset, limit, len(items)) else []
        return Page(shown, len(items), offset)
    chunks = chunks_of(offset, limit, marks.length)
    if not chunks:
        return Page([], marks.length, offset)
    first, last = -marks.starts[chunks.start], -marks.starts[chunks.stop] - 2
    runs = redis.getrange(document_key(name, document_id), first, last)
    items = json.decode(f"[{text(runs)}]", type=kind)
    return Page(items[offset % CHUNK :][:limit], marks.length, offset)
