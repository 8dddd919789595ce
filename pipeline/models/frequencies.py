"""How common each term is in the language at large, read straight from wordfreq's files.

Importing the package itself takes a third of a second.
"""

import gzip
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
import numpy as np

from pipeline.arrays import FloatArray
from pipeline.text.words import terms_of

# The lists stop at one word in a million.
UNLISTED_FREQUENCY = 1e-6


def general_frequencies(terms: Sequence[str], language: str) -> FloatArray:
    """Each term's share of running text. In a language with no list, every term is rare."""
    listed = _listed_terms(language)
    return np.array([listed.get(term, UNLISTED_FREQUENCY) for term in terms])


@cache
def _listed_terms(language: str) -> dict[str, float]:
    spec = find_spec("wordfreq")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("wordfreq")
    path = Path(spec.origin).parent / "data" / f"small_{language}.msgpack.gz"
    if not path.exists():
        return {}
    # After a header, list number n holds the words whose frequency is -n centibels.
    _, *lists = msgspec.msgpack.decode(gzip.decompress(path.read_bytes()))
    words = [word for listed in lists for word in listed]
    shares = (10 ** (-number / 100) for number, listed in enumerate(lists) for _ in listed)
    frequencies = defaultdict[str, float](float)
    for term, share in zip(terms_of(words, language), shares, strict=True):
        if term:
            frequencies[term] += share
    return dict(frequencies)
