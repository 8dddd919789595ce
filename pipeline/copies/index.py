"""What one fold remembers for the next, so that no text is hashed or compared twice.

Every entry depends on texts alone. That is why a fold with an index equals a fresh one,
whichever articles have come or gone.
"""

from hashlib import sha256

import numpy as np
from msgspec import Struct

from pipeline.copies.shingles import SHINGLE_WORDS, Hashes, shingles, word_hashes

# Different people write the same short text, so it folds only under one URL or author.
SHORT_WORDS = 50
# Texts that share passages share their smallest hashes. The opening has a sample of its own,
# so that a copy cut to one paragraph is still found.
_SAMPLE_OF_WHOLE = 48
_SAMPLE_OF_OPENING = 16
_OPENING_SHINGLES = 60


class Sketch(Struct, frozen=True, array_like=True, gc=False):
    words: int
    # Equal for texts that differ only in formatting.
    wording: bytes
    first_words: bytes
    # Distinct uint32 shingles. A short text has none.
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
    sample = _sample(shingles(words)) if len(words) >= SHORT_WORDS else b""
    return Sketch(len(words), _digest(words.tobytes()), words[:SHINGLE_WORDS].tobytes(), sample)


def _sample(runs: Hashes) -> bytes:
    of_whole = _distinct(runs)[:_SAMPLE_OF_WHOLE]
    of_opening = _distinct(runs[:_OPENING_SHINGLES])[:_SAMPLE_OF_OPENING]
    return _distinct(np.concatenate((of_whole, of_opening))).tobytes()


def _distinct(hashes: Hashes) -> Hashes:
    """As `np.unique`, at a fraction of its cost on small arrays."""
    ordered = np.sort(hashes)
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))


def _digest(data: bytes) -> bytes:
    return sha256(data).digest()[:12]
