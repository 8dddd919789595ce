"""A large topic's articles are compressed against its common phrases, which saves a quarter."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import msgpack
from redis import Redis
from zstandard import (
    ZstdCompressionDict,
    ZstdCompressor,
    ZstdDecompressor,
    ZstdError,
    train_dictionary,
)

from pipeline.records.article import Article
from store.keys import topic_key

# Enough to learn from. A topic this large soon earns back the size of its phrasebook.
SAMPLE_ARTICLES = 512

_PHRASEBOOK_BYTES = 110 * 1024
# A few words each, so that no passage of a deleted article lives on in it.
_PHRASE_BYTES = 32
_MATCH_BYTES = 8
_SAMPLE_BYTES = 16_000
# Higher levels save little more, and take twice as long.
_LEVEL = 6
_DECODER = msgpack.Decoder(Article)


class ArticleCodec:
    """With a phrasebook, it still reads what was written before there was one."""

    def __init__(self, phrasebook: bytes | None = None) -> None:
        self.has_phrasebook = phrasebook is not None
        dictionary = ZstdCompressionDict(phrasebook) if phrasebook else None
        self._compressor = ZstdCompressor(_LEVEL, dictionary)
        self._decompressor = ZstdDecompressor(dictionary)

    def pack(self, article: Article) -> bytes:
        return self._compressor.compress(msgpack.encode(article))

    def unpack(self, stored: bytes) -> Article:
        return _DECODER.decode(self._decompressor.decompress(stored))


def load_codec(redis: Redis, name: str) -> ArticleCodec:
    stored = redis.get(topic_key(name, "phrasebook"))
    return ArticleCodec(stored if isinstance(stored, bytes) else None)


def learn_phrases(redis: Redis, name: str, sample: Sequence[Article]) -> None:
    """Once for each topic: what is written with a phrasebook can be read with no other."""
    texts = [msgpack.encode(article)[:_SAMPLE_BYTES] for article in sample]
    # Very short texts give it too little to learn from, and have little to gain.
    with suppress(ZstdError):
        learned = train_dictionary(_PHRASEBOOK_BYTES, [*texts], k=_PHRASE_BYTES, d=_MATCH_BYTES)
        redis.set(topic_key(name, "phrasebook"), learned.as_bytes(), nx=True)
