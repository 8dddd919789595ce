"""A text as hashes of its runs of words, blind to case, spacing and punctuation."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint32]

# Long enough that texts on one subject share few runs, short enough that an edit spoils few.
SHINGLE_WORDS = 5
_IGNORED, _SPACE = 0, 1
# Kana and Han are written without spaces, so each character counts as a word.
_UNSPACED = range(0x3040, 0xA000)
_ODD_MULTIPLIER = np.uint32(0x9E3779B1)


def word_hashes(text: str) -> Hashes:
    """One hash for each word, in order."""
    # UTF-16 keeps the table small. It makes two letters of an emoji, which does no harm.
    folded = unicodedata.normalize("NFC", f" {text}".lower()).encode("utf-16-le", "surrogatepass")
    codes = _character_codes().take(np.frombuffer(folded, dtype=np.uint16))
    codes = codes[codes != _IGNORED]
    letters, before = codes[1:], codes[:-1]
    starts = np.flatnonzero(
        (letters != _SPACE) & ((before & letters & 1 == 0) | (before == _SPACE))
    )
    # A letter is hashed with the one before it, so that "12" is not "21".
    pairs = letters * ((before >> 7) | 1)
    pairs[letters == _SPACE] = 0
    return np.add.reduceat(pairs, starts, dtype=np.uint32)


def shingles(words: Hashes) -> Hashes:
    """One hash for each run of words, in order."""
    count = max(len(words) - SHINGLE_WORDS + 1, 0)
    runs = words[:count].copy()
    for offset in range(1, SHINGLE_WORDS):
        runs *= _ODD_MULTIPLIER
        runs += words[offset : offset + count]
    return runs


@cache
def _character_codes() -> Hashes:
    """A fixed, random-looking number for each letter: even where it is a word by itself."""
    codes = np.arange(0x10000, dtype=np.uint32)
    characters = codes.view("U1").copy()
    for _ in range(3):
        codes *= _ODD_MULTIPLIER
        codes ^= codes >> 15
    codes |= 3
    codes[_UNSPACED.start : _UNSPACED.stop] -= 1
    ignored = ~np.strings.isalnum(characters)
    ignored[0xD800:0xE000] = False
    codes[ignored] = _IGNORED
    codes[np.strings.isspace(characters)] = _SPACE
    return codes
