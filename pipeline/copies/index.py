"""What one fold remembers for the next, so that no text is hashed or compared twice.

Every entry depends on texts alone. That is why a fold with an index equals a fresh one,
whichever articles have come or gone.
"""

from hashlib import sha256

import numpy as np
from msgspec import Struct

from pipeline.copies.overlap import OPENING_SHINGLES
from pipeline.copies.shingles import SHINGLE_WORDS, distinct, shingles, word_hashes

# Texts that share passages share their smallest hashes. The opening has a sample of its own,
# so that a copy cut to one paragraph is still found.
_SAMPLE_OF_WHOLE = 48
_SAMPLE_OF_OPENING = 16


class Sketch(Struct, frozen=True, array_like=True, gc=False):
    words: int
    # Equal for texts that differ only in formatting.
    wording: bytes
    first_words: bytes
    # Distinct uint32 shingles.
    sample: bytes


class CopyIndex(Struct, frozen=True):
    # By a text's digest.
    sketches: dict[bytes, Sketch] = {}
    # By two digests joined: whether those texts are the same writing.
    verdicts: dict[bytes, bool] = {}


def text_digest(text: str) -> bytes:
    return _digest(text.encode("utf-8", "surrogatepass"))


def sketch_text(text: str) -> Sketch:
    words = word_hashes(text)
    runs = shingles(words)
    sample = np.concatenate(
        (distinct(runs)[:_SAMPLE_OF_WHOLE], distinct(runs[:OPENING_SHINGLES])[:_SAMPLE_OF_OPENING])
    )
    return Sketch(
        len(words),
        _digest(words.tobytes()),
        words[:SHINGLE_WORDS].tobytes(),
        distinct(sample).tobytes(),
    )


def _digest(data: bytes) -> bytes:
    return sha256(data).digest()[:12]
